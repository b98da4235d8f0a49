#map = affine_map<(d0, d1, d2) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map2 = affine_map<(d0) -> (d0)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, d3)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
#map5 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map6 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map7 = affine_map<(d0, d1, d2) -> (d2)>
#map8 = affine_map<(d0, d1) -> (d1)>
#map9 = affine_map<(d0, d1) -> (d0, d1)>
#map10 = affine_map<(d0, d1, d2, d3) -> ()>
#map11 = affine_map<(d0, d1, d2, d3) -> (d0, 0, d2, d3)>
#map12 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
module {
  func.func @main(%arg0: tensor<1x12xi64>) -> (tensor<1x12x100xf32>, tensor<1x2x12x32xf32>, tensor<1x2x12x32xf32>) {
    %c3_i64 = arith.constant 3 : i64
    %c0_i64 = arith.constant 0 : i64
    %c100 = arith.constant 100 : index
    %c1024 = arith.constant 1024 : index
    %cst = arith.constant 0.000000e+00 : f64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant 0xFF800000 : f32
    %cst_2 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_3 = arith.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_4 = arith.constant dense_resource<torch_tensor_64_torch.float32_7> : tensor<64xf32>
    %cst_5 = arith.constant dense_resource<torch_tensor_64_torch.float32_6> : tensor<64xf32>
    %cst_6 = arith.constant dense_resource<torch_tensor_64_torch.float32_5> : tensor<64xf32>
    %cst_7 = arith.constant dense_resource<torch_tensor_256_64_torch.float32> : tensor<256x64xf32>
    %cst_8 = arith.constant 0.79788456080286541 : f64
    %cst_9 = arith.constant 4.471500e-02 : f64
    %cst_10 = arith.constant dense_resource<torch_tensor_256_torch.float32> : tensor<256xf32>
    %cst_11 = arith.constant dense_resource<torch_tensor_64_256_torch.float32> : tensor<64x256xf32>
    %cst_12 = arith.constant dense_resource<torch_tensor_64_torch.float32_4> : tensor<64xf32>
    %cst_13 = arith.constant dense_resource<torch_tensor_64_torch.float32_3> : tensor<64xf32>
    %cst_14 = arith.constant dense_resource<torch_tensor_64_torch.float32_2> : tensor<64xf32>
    %cst_15 = arith.constant dense_resource<torch_tensor_64_64_torch.float32> : tensor<64x64xf32>
    %cst_16 = arith.constant 0.17677669529663689 : f64
    %cst_17 = arith.constant dense_resource<torch_tensor_192_torch.float32> : tensor<192xf32>
    %cst_18 = arith.constant dense_resource<torch_tensor_64_192_torch.float32> : tensor<64x192xf32>
    %cst_19 = arith.constant dense_resource<torch_tensor_64_torch.float32_1> : tensor<64xf32>
    %cst_20 = arith.constant dense_resource<torch_tensor_64_torch.float32> : tensor<64xf32>
    %cst_21 = arith.constant 1.000000e-05 : f64
    %cst_22 = arith.constant dense_resource<torch_tensor_1024_64_torch.float32> : tensor<1024x64xf32>
    %cst_23 = arith.constant dense_resource<torch_tensor_100_64_torch.float32> : tensor<100x64xf32>
    %cst_24 = arith.constant 6.400000e+01 : f64
    %cst_25 = arith.constant 6.400000e+01 : f32
    %cst_26 = arith.constant 5.000000e-01 : f32
    %cst_27 = arith.constant 1.000000e+00 : f32
    %0 = tensor.empty() : tensor<1x12x64xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x12xi64>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: i64, %out: f32):
      %119 = arith.index_cast %in : i64 to index
      %120 = linalg.index 2 : index
      %121 = arith.cmpi slt, %119, %c100 : index
      cf.assert %121, "index must be smaller than dim size"
      %122 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %122, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_23[%119, %120] : tensor<100x64xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x12x64xf32>
    %2 = tensor.empty() : tensor<12xi64>
    %3 = linalg.generic {indexing_maps = [#map2], iterator_types = ["parallel"]} outs(%2 : tensor<12xi64>) {
    ^bb0(%out: i64):
      %119 = linalg.index 0 : index
      %120 = arith.index_cast %119 : index to i64
      linalg.yield %120 : i64
    } -> tensor<12xi64>
    %expanded = tensor.expand_shape %3 [[0, 1]] output_shape [1, 12] : tensor<12xi64> into tensor<1x12xi64>
    %4 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x12xi64>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: i64, %out: f32):
      %119 = arith.index_cast %in : i64 to index
      %120 = linalg.index 2 : index
      %121 = arith.cmpi slt, %119, %c1024 : index
      cf.assert %121, "index must be smaller than dim size"
      %122 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %122, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_22[%119, %120] : tensor<1024x64xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x12x64xf32>
    %5 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%1, %4 : tensor<1x12x64xf32>, tensor<1x12x64xf32>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.addf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x64xf32>
    %expanded_28 = tensor.expand_shape %3 [[0, 1, 2, 3]] output_shape [1, 1, 12, 1] : tensor<12xi64> into tensor<1x1x12x1xi64>
    %expanded_29 = tensor.expand_shape %3 [[0, 1, 2, 3]] output_shape [1, 1, 1, 12] : tensor<12xi64> into tensor<1x1x1x12xi64>
    %6 = tensor.empty() : tensor<1x1x12x12xi1>
    %7 = linalg.generic {indexing_maps = [#map3, #map4, #map5], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_29, %expanded_28 : tensor<1x1x1x12xi64>, tensor<1x1x12x1xi64>) outs(%6 : tensor<1x1x12x12xi1>) {
    ^bb0(%in: i64, %in_56: i64, %out: i1):
      %119 = arith.cmpi sle, %in, %in_56 : i64
      linalg.yield %119 : i1
    } -> tensor<1x1x12x12xi1>
    %8 = tensor.empty() : tensor<1x12x64xf64>
    %9 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%5 : tensor<1x12x64xf32>) outs(%8 : tensor<1x12x64xf64>) {
    ^bb0(%in: f32, %out: f64):
      %119 = arith.extf %in : f32 to f64
      linalg.yield %119 : f64
    } -> tensor<1x12x64xf64>
    %10 = tensor.empty() : tensor<1x12x1xf64>
    %11 = linalg.fill ins(%cst : f64) outs(%10 : tensor<1x12x1xf64>) -> tensor<1x12x1xf64>
    %12 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%9 : tensor<1x12x64xf64>) outs(%11 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %119 = arith.addf %in, %out : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x1xf64>
    %13 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%12 : tensor<1x12x1xf64>) outs(%10 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %119 = arith.divf %in, %cst_24 : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x1xf64>
    %14 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%9, %13 : tensor<1x12x64xf64>, tensor<1x12x1xf64>) outs(%8 : tensor<1x12x64xf64>) {
    ^bb0(%in: f64, %in_56: f64, %out: f64):
      %119 = arith.subf %in, %in_56 : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x64xf64>
    %15 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%14, %14 : tensor<1x12x64xf64>, tensor<1x12x64xf64>) outs(%8 : tensor<1x12x64xf64>) {
    ^bb0(%in: f64, %in_56: f64, %out: f64):
      %119 = arith.mulf %in, %in_56 : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x64xf64>
    %16 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%15 : tensor<1x12x64xf64>) outs(%11 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %119 = arith.addf %in, %out : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x1xf64>
    %17 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%16 : tensor<1x12x1xf64>) outs(%10 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %119 = arith.divf %in, %cst_24 : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x1xf64>
    %18 = tensor.empty() : tensor<1x12x1xf32>
    %19 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%17 : tensor<1x12x1xf64>) outs(%18 : tensor<1x12x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %119 = arith.truncf %in : f64 to f32
      linalg.yield %119 : f32
    } -> tensor<1x12x1xf32>
    %20 = linalg.fill ins(%cst_0 : f32) outs(%18 : tensor<1x12x1xf32>) -> tensor<1x12x1xf32>
    %21 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%5 : tensor<1x12x64xf32>) outs(%20 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = arith.addf %in, %out : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x1xf32>
    %22 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%21 : tensor<1x12x1xf32>) outs(%18 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = arith.divf %in, %cst_25 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x1xf32>
    %23 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%19 : tensor<1x12x1xf32>) outs(%18 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = arith.truncf %cst_21 : f64 to f32
      %120 = arith.addf %in, %119 : f32
      linalg.yield %120 : f32
    } -> tensor<1x12x1xf32>
    %24 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%23 : tensor<1x12x1xf32>) outs(%18 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = math.rsqrt %in : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x1xf32>
    %25 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%5, %22 : tensor<1x12x64xf32>, tensor<1x12x1xf32>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.subf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x64xf32>
    %26 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%25, %24 : tensor<1x12x64xf32>, tensor<1x12x1xf32>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.mulf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x64xf32>
    %27 = linalg.generic {indexing_maps = [#map1, #map7, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%26, %cst_20 : tensor<1x12x64xf32>, tensor<64xf32>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.mulf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x64xf32>
    %28 = linalg.generic {indexing_maps = [#map1, #map7, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%27, %cst_19 : tensor<1x12x64xf32>, tensor<64xf32>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.addf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x64xf32>
    %collapsed = tensor.collapse_shape %28 [[0, 1], [2]] : tensor<1x12x64xf32> into tensor<12x64xf32>
    %29 = tensor.empty() : tensor<12x192xf32>
    %30 = linalg.fill ins(%cst_0 : f32) outs(%29 : tensor<12x192xf32>) -> tensor<12x192xf32>
    %31 = linalg.matmul ins(%collapsed, %cst_18 : tensor<12x64xf32>, tensor<64x192xf32>) outs(%30 : tensor<12x192xf32>) -> tensor<12x192xf32>
    %32 = linalg.generic {indexing_maps = [#map8, #map9], iterator_types = ["parallel", "parallel"]} ins(%cst_17 : tensor<192xf32>) outs(%29 : tensor<12x192xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<12x192xf32>
    %33 = linalg.generic {indexing_maps = [#map9, #map9, #map9], iterator_types = ["parallel", "parallel"]} ins(%31, %32 : tensor<12x192xf32>, tensor<12x192xf32>) outs(%29 : tensor<12x192xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.addf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<12x192xf32>
    %expanded_30 = tensor.expand_shape %33 [[0, 1], [2]] output_shape [1, 12, 192] : tensor<12x192xf32> into tensor<1x12x192xf32>
    %extracted_slice = tensor.extract_slice %expanded_30[0, 0, 0] [1, 12, 64] [1, 1, 1] : tensor<1x12x192xf32> to tensor<1x12x64xf32>
    %extracted_slice_31 = tensor.extract_slice %expanded_30[0, 0, 64] [1, 12, 64] [1, 1, 1] : tensor<1x12x192xf32> to tensor<1x12x64xf32>
    %extracted_slice_32 = tensor.extract_slice %expanded_30[0, 0, 128] [1, 12, 64] [1, 1, 1] : tensor<1x12x192xf32> to tensor<1x12x64xf32>
    %expanded_33 = tensor.expand_shape %extracted_slice_31 [[0], [1], [2, 3]] output_shape [1, 12, 2, 32] : tensor<1x12x64xf32> into tensor<1x12x2x32xf32>
    %34 = tensor.empty() : tensor<1x2x12x32xf32>
    %transposed = linalg.transpose ins(%expanded_33 : tensor<1x12x2x32xf32>) outs(%34 : tensor<1x2x12x32xf32>) permutation = [0, 2, 1, 3] 
    %expanded_34 = tensor.expand_shape %extracted_slice_32 [[0], [1], [2, 3]] output_shape [1, 12, 2, 32] : tensor<1x12x64xf32> into tensor<1x12x2x32xf32>
    %transposed_35 = linalg.transpose ins(%expanded_34 : tensor<1x12x2x32xf32>) outs(%34 : tensor<1x2x12x32xf32>) permutation = [0, 2, 1, 3] 
    %expanded_36 = tensor.expand_shape %extracted_slice [[0], [1], [2, 3]] output_shape [1, 12, 2, 32] : tensor<1x12x64xf32> into tensor<1x12x2x32xf32>
    %transposed_37 = linalg.transpose ins(%expanded_36 : tensor<1x12x2x32xf32>) outs(%34 : tensor<1x2x12x32xf32>) permutation = [0, 2, 1, 3] 
    %35 = tensor.empty() : tensor<1x2x32x12xf32>
    %transposed_38 = linalg.transpose ins(%expanded_33 : tensor<1x12x2x32xf32>) outs(%35 : tensor<1x2x32x12xf32>) permutation = [0, 2, 3, 1] 
    %collapsed_39 = tensor.collapse_shape %transposed_37 [[0, 1], [2], [3]] : tensor<1x2x12x32xf32> into tensor<2x12x32xf32>
    %collapsed_40 = tensor.collapse_shape %transposed_38 [[0, 1], [2], [3]] : tensor<1x2x32x12xf32> into tensor<2x32x12xf32>
    %36 = tensor.empty() : tensor<2x12x12xf32>
    %37 = linalg.fill ins(%cst_0 : f32) outs(%36 : tensor<2x12x12xf32>) -> tensor<2x12x12xf32>
    %38 = linalg.batch_matmul ins(%collapsed_39, %collapsed_40 : tensor<2x12x32xf32>, tensor<2x32x12xf32>) outs(%37 : tensor<2x12x12xf32>) -> tensor<2x12x12xf32>
    %expanded_41 = tensor.expand_shape %38 [[0, 1], [2], [3]] output_shape [1, 2, 12, 12] : tensor<2x12x12xf32> into tensor<1x2x12x12xf32>
    %39 = tensor.empty() : tensor<1x2x12x12xf32>
    %40 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_41 : tensor<1x2x12x12xf32>) outs(%39 : tensor<1x2x12x12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = arith.truncf %cst_16 : f64 to f32
      %120 = arith.mulf %in, %119 : f32
      linalg.yield %120 : f32
    } -> tensor<1x2x12x12xf32>
    %41 = tensor.empty() : tensor<1x1x12x12xf32>
    %42 = linalg.generic {indexing_maps = [#map5, #map10, #map10, #map5], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%7, %cst_2, %cst_3 : tensor<1x1x12x12xi1>, tensor<f32>, tensor<f32>) outs(%41 : tensor<1x1x12x12xf32>) {
    ^bb0(%in: i1, %in_56: f32, %in_57: f32, %out: f32):
      %119 = arith.select %in, %in_56, %in_57 : f32
      linalg.yield %119 : f32
    } -> tensor<1x1x12x12xf32>
    %43 = linalg.generic {indexing_maps = [#map5, #map11, #map5], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%40, %42 : tensor<1x2x12x12xf32>, tensor<1x1x12x12xf32>) outs(%39 : tensor<1x2x12x12xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.addf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x2x12x12xf32>
    %44 = tensor.empty() : tensor<1x2x12xi64>
    %45 = linalg.fill ins(%c0_i64 : i64) outs(%44 : tensor<1x2x12xi64>) -> tensor<1x2x12xi64>
    %46 = tensor.empty() : tensor<1x2x12xf32>
    %47 = linalg.fill ins(%cst_1 : f32) outs(%46 : tensor<1x2x12xf32>) -> tensor<1x2x12xf32>
    %48:2 = linalg.generic {indexing_maps = [#map5, #map12, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%43 : tensor<1x2x12x12xf32>) outs(%47, %45 : tensor<1x2x12xf32>, tensor<1x2x12xi64>) {
    ^bb0(%in: f32, %out: f32, %out_56: i64):
      %119 = linalg.index 3 : index
      %120 = arith.index_cast %119 : index to i64
      %121 = arith.maximumf %in, %out : f32
      %122 = arith.cmpf ogt, %in, %out : f32
      %123 = arith.select %122, %120, %out_56 : i64
      linalg.yield %121, %123 : f32, i64
    } -> (tensor<1x2x12xf32>, tensor<1x2x12xi64>)
    %expanded_42 = tensor.expand_shape %48#0 [[0], [1], [2, 3]] output_shape [1, 2, 12, 1] : tensor<1x2x12xf32> into tensor<1x2x12x1xf32>
    %49 = linalg.generic {indexing_maps = [#map5, #map4, #map5], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%43, %expanded_42 : tensor<1x2x12x12xf32>, tensor<1x2x12x1xf32>) outs(%39 : tensor<1x2x12x12xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.subf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x2x12x12xf32>
    %50 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%49 : tensor<1x2x12x12xf32>) outs(%39 : tensor<1x2x12x12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = math.exp %in : f32
      linalg.yield %119 : f32
    } -> tensor<1x2x12x12xf32>
    %51 = tensor.empty() : tensor<1x2x12x1xf32>
    %52 = linalg.fill ins(%cst_0 : f32) outs(%51 : tensor<1x2x12x1xf32>) -> tensor<1x2x12x1xf32>
    %53 = linalg.generic {indexing_maps = [#map5, #map4], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%50 : tensor<1x2x12x12xf32>) outs(%52 : tensor<1x2x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = arith.addf %in, %out : f32
      linalg.yield %119 : f32
    } -> tensor<1x2x12x1xf32>
    %54 = linalg.generic {indexing_maps = [#map5, #map4, #map5], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%50, %53 : tensor<1x2x12x12xf32>, tensor<1x2x12x1xf32>) outs(%39 : tensor<1x2x12x12xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.divf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x2x12x12xf32>
    %collapsed_43 = tensor.collapse_shape %54 [[0, 1], [2], [3]] : tensor<1x2x12x12xf32> into tensor<2x12x12xf32>
    %collapsed_44 = tensor.collapse_shape %transposed_35 [[0, 1], [2], [3]] : tensor<1x2x12x32xf32> into tensor<2x12x32xf32>
    %55 = tensor.empty() : tensor<2x12x32xf32>
    %56 = linalg.fill ins(%cst_0 : f32) outs(%55 : tensor<2x12x32xf32>) -> tensor<2x12x32xf32>
    %57 = linalg.batch_matmul ins(%collapsed_43, %collapsed_44 : tensor<2x12x12xf32>, tensor<2x12x32xf32>) outs(%56 : tensor<2x12x32xf32>) -> tensor<2x12x32xf32>
    %expanded_45 = tensor.expand_shape %57 [[0, 1], [2], [3]] output_shape [1, 2, 12, 32] : tensor<2x12x32xf32> into tensor<1x2x12x32xf32>
    %58 = tensor.empty() : tensor<1x12x2x32xf32>
    %transposed_46 = linalg.transpose ins(%expanded_45 : tensor<1x2x12x32xf32>) outs(%58 : tensor<1x12x2x32xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_47 = tensor.collapse_shape %transposed_46 [[0, 1], [2, 3]] : tensor<1x12x2x32xf32> into tensor<12x64xf32>
    %59 = tensor.empty() : tensor<12x64xf32>
    %60 = linalg.fill ins(%cst_0 : f32) outs(%59 : tensor<12x64xf32>) -> tensor<12x64xf32>
    %61 = linalg.matmul ins(%collapsed_47, %cst_15 : tensor<12x64xf32>, tensor<64x64xf32>) outs(%60 : tensor<12x64xf32>) -> tensor<12x64xf32>
    %62 = linalg.generic {indexing_maps = [#map8, #map9], iterator_types = ["parallel", "parallel"]} ins(%cst_14 : tensor<64xf32>) outs(%59 : tensor<12x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<12x64xf32>
    %63 = linalg.generic {indexing_maps = [#map9, #map9, #map9], iterator_types = ["parallel", "parallel"]} ins(%61, %62 : tensor<12x64xf32>, tensor<12x64xf32>) outs(%59 : tensor<12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.addf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<12x64xf32>
    %expanded_48 = tensor.expand_shape %63 [[0, 1], [2]] output_shape [1, 12, 64] : tensor<12x64xf32> into tensor<1x12x64xf32>
    %64 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_48, %5 : tensor<1x12x64xf32>, tensor<1x12x64xf32>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.addf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x64xf32>
    %65 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%64 : tensor<1x12x64xf32>) outs(%8 : tensor<1x12x64xf64>) {
    ^bb0(%in: f32, %out: f64):
      %119 = arith.extf %in : f32 to f64
      linalg.yield %119 : f64
    } -> tensor<1x12x64xf64>
    %66 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%65 : tensor<1x12x64xf64>) outs(%11 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %119 = arith.addf %in, %out : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x1xf64>
    %67 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%66 : tensor<1x12x1xf64>) outs(%10 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %119 = arith.divf %in, %cst_24 : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x1xf64>
    %68 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%65, %67 : tensor<1x12x64xf64>, tensor<1x12x1xf64>) outs(%8 : tensor<1x12x64xf64>) {
    ^bb0(%in: f64, %in_56: f64, %out: f64):
      %119 = arith.subf %in, %in_56 : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x64xf64>
    %69 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%68, %68 : tensor<1x12x64xf64>, tensor<1x12x64xf64>) outs(%8 : tensor<1x12x64xf64>) {
    ^bb0(%in: f64, %in_56: f64, %out: f64):
      %119 = arith.mulf %in, %in_56 : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x64xf64>
    %70 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%69 : tensor<1x12x64xf64>) outs(%11 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %119 = arith.addf %in, %out : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x1xf64>
    %71 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%70 : tensor<1x12x1xf64>) outs(%10 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %119 = arith.divf %in, %cst_24 : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x1xf64>
    %72 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%71 : tensor<1x12x1xf64>) outs(%18 : tensor<1x12x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %119 = arith.truncf %in : f64 to f32
      linalg.yield %119 : f32
    } -> tensor<1x12x1xf32>
    %73 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%64 : tensor<1x12x64xf32>) outs(%20 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = arith.addf %in, %out : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x1xf32>
    %74 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%73 : tensor<1x12x1xf32>) outs(%18 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = arith.divf %in, %cst_25 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x1xf32>
    %75 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%72 : tensor<1x12x1xf32>) outs(%18 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = arith.truncf %cst_21 : f64 to f32
      %120 = arith.addf %in, %119 : f32
      linalg.yield %120 : f32
    } -> tensor<1x12x1xf32>
    %76 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%75 : tensor<1x12x1xf32>) outs(%18 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = math.rsqrt %in : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x1xf32>
    %77 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%64, %74 : tensor<1x12x64xf32>, tensor<1x12x1xf32>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.subf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x64xf32>
    %78 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%77, %76 : tensor<1x12x64xf32>, tensor<1x12x1xf32>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.mulf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x64xf32>
    %79 = linalg.generic {indexing_maps = [#map1, #map7, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%78, %cst_13 : tensor<1x12x64xf32>, tensor<64xf32>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.mulf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x64xf32>
    %80 = linalg.generic {indexing_maps = [#map1, #map7, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%79, %cst_12 : tensor<1x12x64xf32>, tensor<64xf32>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.addf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x64xf32>
    %collapsed_49 = tensor.collapse_shape %80 [[0, 1], [2]] : tensor<1x12x64xf32> into tensor<12x64xf32>
    %81 = tensor.empty() : tensor<12x256xf32>
    %82 = linalg.fill ins(%cst_0 : f32) outs(%81 : tensor<12x256xf32>) -> tensor<12x256xf32>
    %83 = linalg.matmul ins(%collapsed_49, %cst_11 : tensor<12x64xf32>, tensor<64x256xf32>) outs(%82 : tensor<12x256xf32>) -> tensor<12x256xf32>
    %84 = linalg.generic {indexing_maps = [#map8, #map9], iterator_types = ["parallel", "parallel"]} ins(%cst_10 : tensor<256xf32>) outs(%81 : tensor<12x256xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<12x256xf32>
    %85 = linalg.generic {indexing_maps = [#map9, #map9, #map9], iterator_types = ["parallel", "parallel"]} ins(%83, %84 : tensor<12x256xf32>, tensor<12x256xf32>) outs(%81 : tensor<12x256xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.addf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<12x256xf32>
    %expanded_50 = tensor.expand_shape %85 [[0, 1], [2]] output_shape [1, 12, 256] : tensor<12x256xf32> into tensor<1x12x256xf32>
    %86 = tensor.empty() : tensor<1x12x256xf32>
    %87 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_50 : tensor<1x12x256xf32>) outs(%86 : tensor<1x12x256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = arith.mulf %in, %cst_26 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x256xf32>
    %88 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_50 : tensor<1x12x256xf32>) outs(%86 : tensor<1x12x256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = math.fpowi %in, %c3_i64 : f32, i64
      linalg.yield %119 : f32
    } -> tensor<1x12x256xf32>
    %89 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%88 : tensor<1x12x256xf32>) outs(%86 : tensor<1x12x256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = arith.truncf %cst_9 : f64 to f32
      %120 = arith.mulf %in, %119 : f32
      linalg.yield %120 : f32
    } -> tensor<1x12x256xf32>
    %90 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_50, %89 : tensor<1x12x256xf32>, tensor<1x12x256xf32>) outs(%86 : tensor<1x12x256xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.addf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x256xf32>
    %91 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%90 : tensor<1x12x256xf32>) outs(%86 : tensor<1x12x256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = arith.truncf %cst_8 : f64 to f32
      %120 = arith.mulf %in, %119 : f32
      linalg.yield %120 : f32
    } -> tensor<1x12x256xf32>
    %92 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%91 : tensor<1x12x256xf32>) outs(%86 : tensor<1x12x256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = math.tanh %in : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x256xf32>
    %93 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%92 : tensor<1x12x256xf32>) outs(%86 : tensor<1x12x256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = arith.addf %in, %cst_27 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x256xf32>
    %94 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%87, %93 : tensor<1x12x256xf32>, tensor<1x12x256xf32>) outs(%86 : tensor<1x12x256xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.mulf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x256xf32>
    %collapsed_51 = tensor.collapse_shape %94 [[0, 1], [2]] : tensor<1x12x256xf32> into tensor<12x256xf32>
    %95 = linalg.matmul ins(%collapsed_51, %cst_7 : tensor<12x256xf32>, tensor<256x64xf32>) outs(%60 : tensor<12x64xf32>) -> tensor<12x64xf32>
    %96 = linalg.generic {indexing_maps = [#map8, #map9], iterator_types = ["parallel", "parallel"]} ins(%cst_6 : tensor<64xf32>) outs(%59 : tensor<12x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<12x64xf32>
    %97 = linalg.generic {indexing_maps = [#map9, #map9, #map9], iterator_types = ["parallel", "parallel"]} ins(%95, %96 : tensor<12x64xf32>, tensor<12x64xf32>) outs(%59 : tensor<12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.addf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<12x64xf32>
    %expanded_52 = tensor.expand_shape %97 [[0, 1], [2]] output_shape [1, 12, 64] : tensor<12x64xf32> into tensor<1x12x64xf32>
    %98 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%64, %expanded_52 : tensor<1x12x64xf32>, tensor<1x12x64xf32>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.addf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x64xf32>
    %99 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%98 : tensor<1x12x64xf32>) outs(%8 : tensor<1x12x64xf64>) {
    ^bb0(%in: f32, %out: f64):
      %119 = arith.extf %in : f32 to f64
      linalg.yield %119 : f64
    } -> tensor<1x12x64xf64>
    %100 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%99 : tensor<1x12x64xf64>) outs(%11 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %119 = arith.addf %in, %out : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x1xf64>
    %101 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%100 : tensor<1x12x1xf64>) outs(%10 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %119 = arith.divf %in, %cst_24 : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x1xf64>
    %102 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%99, %101 : tensor<1x12x64xf64>, tensor<1x12x1xf64>) outs(%8 : tensor<1x12x64xf64>) {
    ^bb0(%in: f64, %in_56: f64, %out: f64):
      %119 = arith.subf %in, %in_56 : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x64xf64>
    %103 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%102, %102 : tensor<1x12x64xf64>, tensor<1x12x64xf64>) outs(%8 : tensor<1x12x64xf64>) {
    ^bb0(%in: f64, %in_56: f64, %out: f64):
      %119 = arith.mulf %in, %in_56 : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x64xf64>
    %104 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%103 : tensor<1x12x64xf64>) outs(%11 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %119 = arith.addf %in, %out : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x1xf64>
    %105 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%104 : tensor<1x12x1xf64>) outs(%10 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %119 = arith.divf %in, %cst_24 : f64
      linalg.yield %119 : f64
    } -> tensor<1x12x1xf64>
    %106 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%105 : tensor<1x12x1xf64>) outs(%18 : tensor<1x12x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %119 = arith.truncf %in : f64 to f32
      linalg.yield %119 : f32
    } -> tensor<1x12x1xf32>
    %107 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%98 : tensor<1x12x64xf32>) outs(%20 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = arith.addf %in, %out : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x1xf32>
    %108 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%107 : tensor<1x12x1xf32>) outs(%18 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = arith.divf %in, %cst_25 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x1xf32>
    %109 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%106 : tensor<1x12x1xf32>) outs(%18 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = arith.truncf %cst_21 : f64 to f32
      %120 = arith.addf %in, %119 : f32
      linalg.yield %120 : f32
    } -> tensor<1x12x1xf32>
    %110 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%109 : tensor<1x12x1xf32>) outs(%18 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %119 = math.rsqrt %in : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x1xf32>
    %111 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%98, %108 : tensor<1x12x64xf32>, tensor<1x12x1xf32>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.subf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x64xf32>
    %112 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%111, %110 : tensor<1x12x64xf32>, tensor<1x12x1xf32>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.mulf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x64xf32>
    %113 = linalg.generic {indexing_maps = [#map1, #map7, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%112, %cst_5 : tensor<1x12x64xf32>, tensor<64xf32>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.mulf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x64xf32>
    %114 = linalg.generic {indexing_maps = [#map1, #map7, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%113, %cst_4 : tensor<1x12x64xf32>, tensor<64xf32>) outs(%0 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_56: f32, %out: f32):
      %119 = arith.addf %in, %in_56 : f32
      linalg.yield %119 : f32
    } -> tensor<1x12x64xf32>
    %115 = tensor.empty() : tensor<64x100xf32>
    %transposed_53 = linalg.transpose ins(%cst_23 : tensor<100x64xf32>) outs(%115 : tensor<64x100xf32>) permutation = [1, 0] 
    %collapsed_54 = tensor.collapse_shape %114 [[0, 1], [2]] : tensor<1x12x64xf32> into tensor<12x64xf32>
    %116 = tensor.empty() : tensor<12x100xf32>
    %117 = linalg.fill ins(%cst_0 : f32) outs(%116 : tensor<12x100xf32>) -> tensor<12x100xf32>
    %118 = linalg.matmul ins(%collapsed_54, %transposed_53 : tensor<12x64xf32>, tensor<64x100xf32>) outs(%117 : tensor<12x100xf32>) -> tensor<12x100xf32>
    %expanded_55 = tensor.expand_shape %118 [[0, 1], [2]] output_shape [1, 12, 100] : tensor<12x100xf32> into tensor<1x12x100xf32>
    return %expanded_55, %transposed, %transposed_35 : tensor<1x12x100xf32>, tensor<1x2x12x32xf32>, tensor<1x2x12x32xf32>
  }
}
