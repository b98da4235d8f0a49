#map = affine_map<(d0, d1, d2) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map2 = affine_map<(d0) -> (d0)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
#map5 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map6 = affine_map<(d0, d1, d2) -> (d2)>
#map7 = affine_map<(d0, d1) -> (d1)>
#map8 = affine_map<(d0, d1) -> (d0, d1)>
#map9 = affine_map<(d0, d1, d2, d3) -> ()>
#map10 = affine_map<(d0, d1, d2, d3) -> (d0, 0, d2, d3)>
#map11 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
module {
  func.func @main(%arg0: tensor<1x1xi64>, %arg1: tensor<1x2x11x32xf32>, %arg2: tensor<1x2x11x32xf32>) -> (tensor<1x1x100xf32>, tensor<1x2x12x32xf32>, tensor<1x2x12x32xf32>) {
    %c3_i64 = arith.constant 3 : i64
    %c11_i64 = arith.constant 11 : i64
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
    %0 = tensor.empty() : tensor<1x1x64xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x1xi64>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: i64, %out: f32):
      %122 = arith.index_cast %in : i64 to index
      %123 = linalg.index 2 : index
      %124 = arith.cmpi slt, %122, %c100 : index
      cf.assert %124, "index must be smaller than dim size"
      %125 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %125, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_23[%122, %123] : tensor<100x64xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x1x64xf32>
    %2 = tensor.empty() : tensor<1xi64>
    %3 = linalg.generic {indexing_maps = [#map2], iterator_types = ["parallel"]} outs(%2 : tensor<1xi64>) {
    ^bb0(%out: i64):
      linalg.yield %c0_i64 : i64
    } -> tensor<1xi64>
    %4 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%3 : tensor<1xi64>) outs(%2 : tensor<1xi64>) {
    ^bb0(%in: i64, %out: i64):
      %122 = arith.addi %in, %c11_i64 : i64
      linalg.yield %122 : i64
    } -> tensor<1xi64>
    %expanded = tensor.expand_shape %4 [[0, 1]] output_shape [1, 1] : tensor<1xi64> into tensor<1x1xi64>
    %5 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x1xi64>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: i64, %out: f32):
      %122 = arith.index_cast %in : i64 to index
      %123 = linalg.index 2 : index
      %124 = arith.cmpi slt, %122, %c1024 : index
      cf.assert %124, "index must be smaller than dim size"
      %125 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %125, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_22[%122, %123] : tensor<1024x64xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x1x64xf32>
    %6 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%1, %5 : tensor<1x1x64xf32>, tensor<1x1x64xf32>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.addf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x64xf32>
    %7 = tensor.empty() : tensor<12xi64>
    %8 = linalg.generic {indexing_maps = [#map2], iterator_types = ["parallel"]} outs(%7 : tensor<12xi64>) {
    ^bb0(%out: i64):
      %122 = linalg.index 0 : index
      %123 = arith.index_cast %122 : index to i64
      linalg.yield %123 : i64
    } -> tensor<12xi64>
    %expanded_28 = tensor.expand_shape %4 [[0, 1, 2, 3]] output_shape [1, 1, 1, 1] : tensor<1xi64> into tensor<1x1x1x1xi64>
    %expanded_29 = tensor.expand_shape %8 [[0, 1, 2, 3]] output_shape [1, 1, 1, 12] : tensor<12xi64> into tensor<1x1x1x12xi64>
    %9 = tensor.empty() : tensor<1x1x1x12xi1>
    %10 = linalg.generic {indexing_maps = [#map3, #map4, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_29, %expanded_28 : tensor<1x1x1x12xi64>, tensor<1x1x1x1xi64>) outs(%9 : tensor<1x1x1x12xi1>) {
    ^bb0(%in: i64, %in_57: i64, %out: i1):
      %122 = arith.cmpi sle, %in, %in_57 : i64
      linalg.yield %122 : i1
    } -> tensor<1x1x1x12xi1>
    %11 = tensor.empty() : tensor<1x1x64xf64>
    %12 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%6 : tensor<1x1x64xf32>) outs(%11 : tensor<1x1x64xf64>) {
    ^bb0(%in: f32, %out: f64):
      %122 = arith.extf %in : f32 to f64
      linalg.yield %122 : f64
    } -> tensor<1x1x64xf64>
    %13 = tensor.empty() : tensor<1x1x1xf64>
    %14 = linalg.fill ins(%cst : f64) outs(%13 : tensor<1x1x1xf64>) -> tensor<1x1x1xf64>
    %15 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%12 : tensor<1x1x64xf64>) outs(%14 : tensor<1x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %122 = arith.addf %in, %out : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x1xf64>
    %16 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%15 : tensor<1x1x1xf64>) outs(%13 : tensor<1x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %122 = arith.divf %in, %cst_24 : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x1xf64>
    %17 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%12, %16 : tensor<1x1x64xf64>, tensor<1x1x1xf64>) outs(%11 : tensor<1x1x64xf64>) {
    ^bb0(%in: f64, %in_57: f64, %out: f64):
      %122 = arith.subf %in, %in_57 : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x64xf64>
    %18 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%17, %17 : tensor<1x1x64xf64>, tensor<1x1x64xf64>) outs(%11 : tensor<1x1x64xf64>) {
    ^bb0(%in: f64, %in_57: f64, %out: f64):
      %122 = arith.mulf %in, %in_57 : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x64xf64>
    %19 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%18 : tensor<1x1x64xf64>) outs(%14 : tensor<1x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %122 = arith.addf %in, %out : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x1xf64>
    %20 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%19 : tensor<1x1x1xf64>) outs(%13 : tensor<1x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %122 = arith.divf %in, %cst_24 : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x1xf64>
    %21 = tensor.empty() : tensor<1x1x1xf32>
    %22 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%20 : tensor<1x1x1xf64>) outs(%21 : tensor<1x1x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %122 = arith.truncf %in : f64 to f32
      linalg.yield %122 : f32
    } -> tensor<1x1x1xf32>
    %23 = linalg.fill ins(%cst_0 : f32) outs(%21 : tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    %24 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%6 : tensor<1x1x64xf32>) outs(%23 : tensor<1x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = arith.addf %in, %out : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x1xf32>
    %25 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%24 : tensor<1x1x1xf32>) outs(%21 : tensor<1x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = arith.divf %in, %cst_25 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x1xf32>
    %26 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%22 : tensor<1x1x1xf32>) outs(%21 : tensor<1x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = arith.truncf %cst_21 : f64 to f32
      %123 = arith.addf %in, %122 : f32
      linalg.yield %123 : f32
    } -> tensor<1x1x1xf32>
    %27 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%26 : tensor<1x1x1xf32>) outs(%21 : tensor<1x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = math.rsqrt %in : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x1xf32>
    %28 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%6, %25 : tensor<1x1x64xf32>, tensor<1x1x1xf32>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.subf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x64xf32>
    %29 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%28, %27 : tensor<1x1x64xf32>, tensor<1x1x1xf32>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.mulf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x64xf32>
    %30 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%29, %cst_20 : tensor<1x1x64xf32>, tensor<64xf32>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.mulf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x64xf32>
    %31 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%30, %cst_19 : tensor<1x1x64xf32>, tensor<64xf32>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.addf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x64xf32>
    %collapsed = tensor.collapse_shape %31 [[0], [1, 2]] : tensor<1x1x64xf32> into tensor<1x64xf32>
    %32 = tensor.empty() : tensor<1x192xf32>
    %33 = linalg.fill ins(%cst_0 : f32) outs(%32 : tensor<1x192xf32>) -> tensor<1x192xf32>
    %34 = linalg.matmul ins(%collapsed, %cst_18 : tensor<1x64xf32>, tensor<64x192xf32>) outs(%33 : tensor<1x192xf32>) -> tensor<1x192xf32>
    %35 = linalg.generic {indexing_maps = [#map7, #map8], iterator_types = ["parallel", "parallel"]} ins(%cst_17 : tensor<192xf32>) outs(%32 : tensor<1x192xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x192xf32>
    %36 = linalg.generic {indexing_maps = [#map8, #map8, #map8], iterator_types = ["parallel", "parallel"]} ins(%34, %35 : tensor<1x192xf32>, tensor<1x192xf32>) outs(%32 : tensor<1x192xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.addf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x192xf32>
    %expanded_30 = tensor.expand_shape %36 [[0], [1, 2]] output_shape [1, 1, 192] : tensor<1x192xf32> into tensor<1x1x192xf32>
    %extracted_slice = tensor.extract_slice %expanded_30[0, 0, 0] [1, 1, 64] [1, 1, 1] : tensor<1x1x192xf32> to tensor<1x1x64xf32>
    %extracted_slice_31 = tensor.extract_slice %expanded_30[0, 0, 64] [1, 1, 64] [1, 1, 1] : tensor<1x1x192xf32> to tensor<1x1x64xf32>
    %extracted_slice_32 = tensor.extract_slice %expanded_30[0, 0, 128] [1, 1, 64] [1, 1, 1] : tensor<1x1x192xf32> to tensor<1x1x64xf32>
    %expanded_33 = tensor.expand_shape %extracted_slice_31 [[0], [1], [2, 3]] output_shape [1, 1, 2, 32] : tensor<1x1x64xf32> into tensor<1x1x2x32xf32>
    %37 = tensor.empty() : tensor<1x2x1x32xf32>
    %transposed = linalg.transpose ins(%expanded_33 : tensor<1x1x2x32xf32>) outs(%37 : tensor<1x2x1x32xf32>) permutation = [0, 2, 1, 3] 
    %expanded_34 = tensor.expand_shape %extracted_slice_32 [[0], [1], [2, 3]] output_shape [1, 1, 2, 32] : tensor<1x1x64xf32> into tensor<1x1x2x32xf32>
    %transposed_35 = linalg.transpose ins(%expanded_34 : tensor<1x1x2x32xf32>) outs(%37 : tensor<1x2x1x32xf32>) permutation = [0, 2, 1, 3] 
    %expanded_36 = tensor.expand_shape %extracted_slice [[0], [1], [2, 3]] output_shape [1, 1, 2, 32] : tensor<1x1x64xf32> into tensor<1x1x2x32xf32>
    %transposed_37 = linalg.transpose ins(%expanded_36 : tensor<1x1x2x32xf32>) outs(%37 : tensor<1x2x1x32xf32>) permutation = [0, 2, 1, 3] 
    %concat = tensor.concat dim(2) %arg1, %transposed : (tensor<1x2x11x32xf32>, tensor<1x2x1x32xf32>) -> tensor<1x2x12x32xf32>
    %concat_38 = tensor.concat dim(2) %arg2, %transposed_35 : (tensor<1x2x11x32xf32>, tensor<1x2x1x32xf32>) -> tensor<1x2x12x32xf32>
    %38 = tensor.empty() : tensor<1x2x32x12xf32>
    %transposed_39 = linalg.transpose ins(%concat : tensor<1x2x12x32xf32>) outs(%38 : tensor<1x2x32x12xf32>) permutation = [0, 1, 3, 2] 
    %collapsed_40 = tensor.collapse_shape %transposed_37 [[0, 1], [2], [3]] : tensor<1x2x1x32xf32> into tensor<2x1x32xf32>
    %collapsed_41 = tensor.collapse_shape %transposed_39 [[0, 1], [2], [3]] : tensor<1x2x32x12xf32> into tensor<2x32x12xf32>
    %39 = tensor.empty() : tensor<2x1x12xf32>
    %40 = linalg.fill ins(%cst_0 : f32) outs(%39 : tensor<2x1x12xf32>) -> tensor<2x1x12xf32>
    %41 = linalg.batch_matmul ins(%collapsed_40, %collapsed_41 : tensor<2x1x32xf32>, tensor<2x32x12xf32>) outs(%40 : tensor<2x1x12xf32>) -> tensor<2x1x12xf32>
    %expanded_42 = tensor.expand_shape %41 [[0, 1], [2], [3]] output_shape [1, 2, 1, 12] : tensor<2x1x12xf32> into tensor<1x2x1x12xf32>
    %42 = tensor.empty() : tensor<1x2x1x12xf32>
    %43 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_42 : tensor<1x2x1x12xf32>) outs(%42 : tensor<1x2x1x12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = arith.truncf %cst_16 : f64 to f32
      %123 = arith.mulf %in, %122 : f32
      linalg.yield %123 : f32
    } -> tensor<1x2x1x12xf32>
    %44 = tensor.empty() : tensor<1x1x1x12xf32>
    %45 = linalg.generic {indexing_maps = [#map3, #map9, #map9, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%10, %cst_2, %cst_3 : tensor<1x1x1x12xi1>, tensor<f32>, tensor<f32>) outs(%44 : tensor<1x1x1x12xf32>) {
    ^bb0(%in: i1, %in_57: f32, %in_58: f32, %out: f32):
      %122 = arith.select %in, %in_57, %in_58 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x1x12xf32>
    %46 = linalg.generic {indexing_maps = [#map3, #map10, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%43, %45 : tensor<1x2x1x12xf32>, tensor<1x1x1x12xf32>) outs(%42 : tensor<1x2x1x12xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.addf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x2x1x12xf32>
    %47 = tensor.empty() : tensor<1x2x1xi64>
    %48 = linalg.fill ins(%c0_i64 : i64) outs(%47 : tensor<1x2x1xi64>) -> tensor<1x2x1xi64>
    %49 = tensor.empty() : tensor<1x2x1xf32>
    %50 = linalg.fill ins(%cst_1 : f32) outs(%49 : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
    %51:2 = linalg.generic {indexing_maps = [#map3, #map11, #map11], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%46 : tensor<1x2x1x12xf32>) outs(%50, %48 : tensor<1x2x1xf32>, tensor<1x2x1xi64>) {
    ^bb0(%in: f32, %out: f32, %out_57: i64):
      %122 = linalg.index 3 : index
      %123 = arith.index_cast %122 : index to i64
      %124 = arith.maximumf %in, %out : f32
      %125 = arith.cmpf ogt, %in, %out : f32
      %126 = arith.select %125, %123, %out_57 : i64
      linalg.yield %124, %126 : f32, i64
    } -> (tensor<1x2x1xf32>, tensor<1x2x1xi64>)
    %expanded_43 = tensor.expand_shape %51#0 [[0], [1], [2, 3]] output_shape [1, 2, 1, 1] : tensor<1x2x1xf32> into tensor<1x2x1x1xf32>
    %52 = linalg.generic {indexing_maps = [#map3, #map4, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%46, %expanded_43 : tensor<1x2x1x12xf32>, tensor<1x2x1x1xf32>) outs(%42 : tensor<1x2x1x12xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.subf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x2x1x12xf32>
    %53 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%52 : tensor<1x2x1x12xf32>) outs(%42 : tensor<1x2x1x12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = math.exp %in : f32
      linalg.yield %122 : f32
    } -> tensor<1x2x1x12xf32>
    %54 = tensor.empty() : tensor<1x2x1x1xf32>
    %55 = linalg.fill ins(%cst_0 : f32) outs(%54 : tensor<1x2x1x1xf32>) -> tensor<1x2x1x1xf32>
    %56 = linalg.generic {indexing_maps = [#map3, #map4], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%53 : tensor<1x2x1x12xf32>) outs(%55 : tensor<1x2x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = arith.addf %in, %out : f32
      linalg.yield %122 : f32
    } -> tensor<1x2x1x1xf32>
    %57 = linalg.generic {indexing_maps = [#map3, #map4, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%53, %56 : tensor<1x2x1x12xf32>, tensor<1x2x1x1xf32>) outs(%42 : tensor<1x2x1x12xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.divf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x2x1x12xf32>
    %collapsed_44 = tensor.collapse_shape %57 [[0, 1], [2], [3]] : tensor<1x2x1x12xf32> into tensor<2x1x12xf32>
    %collapsed_45 = tensor.collapse_shape %concat_38 [[0, 1], [2], [3]] : tensor<1x2x12x32xf32> into tensor<2x12x32xf32>
    %58 = tensor.empty() : tensor<2x1x32xf32>
    %59 = linalg.fill ins(%cst_0 : f32) outs(%58 : tensor<2x1x32xf32>) -> tensor<2x1x32xf32>
    %60 = linalg.batch_matmul ins(%collapsed_44, %collapsed_45 : tensor<2x1x12xf32>, tensor<2x12x32xf32>) outs(%59 : tensor<2x1x32xf32>) -> tensor<2x1x32xf32>
    %expanded_46 = tensor.expand_shape %60 [[0, 1], [2], [3]] output_shape [1, 2, 1, 32] : tensor<2x1x32xf32> into tensor<1x2x1x32xf32>
    %61 = tensor.empty() : tensor<1x1x2x32xf32>
    %transposed_47 = linalg.transpose ins(%expanded_46 : tensor<1x2x1x32xf32>) outs(%61 : tensor<1x1x2x32xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_48 = tensor.collapse_shape %transposed_47 [[0], [1, 2, 3]] : tensor<1x1x2x32xf32> into tensor<1x64xf32>
    %62 = tensor.empty() : tensor<1x64xf32>
    %63 = linalg.fill ins(%cst_0 : f32) outs(%62 : tensor<1x64xf32>) -> tensor<1x64xf32>
    %64 = linalg.matmul ins(%collapsed_48, %cst_15 : tensor<1x64xf32>, tensor<64x64xf32>) outs(%63 : tensor<1x64xf32>) -> tensor<1x64xf32>
    %65 = linalg.generic {indexing_maps = [#map7, #map8], iterator_types = ["parallel", "parallel"]} ins(%cst_14 : tensor<64xf32>) outs(%62 : tensor<1x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x64xf32>
    %66 = linalg.generic {indexing_maps = [#map8, #map8, #map8], iterator_types = ["parallel", "parallel"]} ins(%64, %65 : tensor<1x64xf32>, tensor<1x64xf32>) outs(%62 : tensor<1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.addf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x64xf32>
    %expanded_49 = tensor.expand_shape %66 [[0], [1, 2]] output_shape [1, 1, 64] : tensor<1x64xf32> into tensor<1x1x64xf32>
    %67 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_49, %6 : tensor<1x1x64xf32>, tensor<1x1x64xf32>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.addf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x64xf32>
    %68 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%67 : tensor<1x1x64xf32>) outs(%11 : tensor<1x1x64xf64>) {
    ^bb0(%in: f32, %out: f64):
      %122 = arith.extf %in : f32 to f64
      linalg.yield %122 : f64
    } -> tensor<1x1x64xf64>
    %69 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%68 : tensor<1x1x64xf64>) outs(%14 : tensor<1x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %122 = arith.addf %in, %out : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x1xf64>
    %70 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%69 : tensor<1x1x1xf64>) outs(%13 : tensor<1x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %122 = arith.divf %in, %cst_24 : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x1xf64>
    %71 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%68, %70 : tensor<1x1x64xf64>, tensor<1x1x1xf64>) outs(%11 : tensor<1x1x64xf64>) {
    ^bb0(%in: f64, %in_57: f64, %out: f64):
      %122 = arith.subf %in, %in_57 : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x64xf64>
    %72 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%71, %71 : tensor<1x1x64xf64>, tensor<1x1x64xf64>) outs(%11 : tensor<1x1x64xf64>) {
    ^bb0(%in: f64, %in_57: f64, %out: f64):
      %122 = arith.mulf %in, %in_57 : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x64xf64>
    %73 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%72 : tensor<1x1x64xf64>) outs(%14 : tensor<1x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %122 = arith.addf %in, %out : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x1xf64>
    %74 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%73 : tensor<1x1x1xf64>) outs(%13 : tensor<1x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %122 = arith.divf %in, %cst_24 : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x1xf64>
    %75 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%74 : tensor<1x1x1xf64>) outs(%21 : tensor<1x1x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %122 = arith.truncf %in : f64 to f32
      linalg.yield %122 : f32
    } -> tensor<1x1x1xf32>
    %76 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%67 : tensor<1x1x64xf32>) outs(%23 : tensor<1x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = arith.addf %in, %out : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x1xf32>
    %77 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%76 : tensor<1x1x1xf32>) outs(%21 : tensor<1x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = arith.divf %in, %cst_25 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x1xf32>
    %78 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%75 : tensor<1x1x1xf32>) outs(%21 : tensor<1x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = arith.truncf %cst_21 : f64 to f32
      %123 = arith.addf %in, %122 : f32
      linalg.yield %123 : f32
    } -> tensor<1x1x1xf32>
    %79 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%78 : tensor<1x1x1xf32>) outs(%21 : tensor<1x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = math.rsqrt %in : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x1xf32>
    %80 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%67, %77 : tensor<1x1x64xf32>, tensor<1x1x1xf32>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.subf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x64xf32>
    %81 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%80, %79 : tensor<1x1x64xf32>, tensor<1x1x1xf32>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.mulf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x64xf32>
    %82 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%81, %cst_13 : tensor<1x1x64xf32>, tensor<64xf32>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.mulf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x64xf32>
    %83 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%82, %cst_12 : tensor<1x1x64xf32>, tensor<64xf32>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.addf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x64xf32>
    %collapsed_50 = tensor.collapse_shape %83 [[0], [1, 2]] : tensor<1x1x64xf32> into tensor<1x64xf32>
    %84 = tensor.empty() : tensor<1x256xf32>
    %85 = linalg.fill ins(%cst_0 : f32) outs(%84 : tensor<1x256xf32>) -> tensor<1x256xf32>
    %86 = linalg.matmul ins(%collapsed_50, %cst_11 : tensor<1x64xf32>, tensor<64x256xf32>) outs(%85 : tensor<1x256xf32>) -> tensor<1x256xf32>
    %87 = linalg.generic {indexing_maps = [#map7, #map8], iterator_types = ["parallel", "parallel"]} ins(%cst_10 : tensor<256xf32>) outs(%84 : tensor<1x256xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x256xf32>
    %88 = linalg.generic {indexing_maps = [#map8, #map8, #map8], iterator_types = ["parallel", "parallel"]} ins(%86, %87 : tensor<1x256xf32>, tensor<1x256xf32>) outs(%84 : tensor<1x256xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.addf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x256xf32>
    %expanded_51 = tensor.expand_shape %88 [[0], [1, 2]] output_shape [1, 1, 256] : tensor<1x256xf32> into tensor<1x1x256xf32>
    %89 = tensor.empty() : tensor<1x1x256xf32>
    %90 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_51 : tensor<1x1x256xf32>) outs(%89 : tensor<1x1x256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = arith.mulf %in, %cst_26 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x256xf32>
    %91 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_51 : tensor<1x1x256xf32>) outs(%89 : tensor<1x1x256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = math.fpowi %in, %c3_i64 : f32, i64
      linalg.yield %122 : f32
    } -> tensor<1x1x256xf32>
    %92 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%91 : tensor<1x1x256xf32>) outs(%89 : tensor<1x1x256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = arith.truncf %cst_9 : f64 to f32
      %123 = arith.mulf %in, %122 : f32
      linalg.yield %123 : f32
    } -> tensor<1x1x256xf32>
    %93 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_51, %92 : tensor<1x1x256xf32>, tensor<1x1x256xf32>) outs(%89 : tensor<1x1x256xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.addf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x256xf32>
    %94 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%93 : tensor<1x1x256xf32>) outs(%89 : tensor<1x1x256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = arith.truncf %cst_8 : f64 to f32
      %123 = arith.mulf %in, %122 : f32
      linalg.yield %123 : f32
    } -> tensor<1x1x256xf32>
    %95 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%94 : tensor<1x1x256xf32>) outs(%89 : tensor<1x1x256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = math.tanh %in : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x256xf32>
    %96 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%95 : tensor<1x1x256xf32>) outs(%89 : tensor<1x1x256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = arith.addf %in, %cst_27 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x256xf32>
    %97 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%90, %96 : tensor<1x1x256xf32>, tensor<1x1x256xf32>) outs(%89 : tensor<1x1x256xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.mulf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x256xf32>
    %collapsed_52 = tensor.collapse_shape %97 [[0], [1, 2]] : tensor<1x1x256xf32> into tensor<1x256xf32>
    %98 = linalg.matmul ins(%collapsed_52, %cst_7 : tensor<1x256xf32>, tensor<256x64xf32>) outs(%63 : tensor<1x64xf32>) -> tensor<1x64xf32>
    %99 = linalg.generic {indexing_maps = [#map7, #map8], iterator_types = ["parallel", "parallel"]} ins(%cst_6 : tensor<64xf32>) outs(%62 : tensor<1x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x64xf32>
    %100 = linalg.generic {indexing_maps = [#map8, #map8, #map8], iterator_types = ["parallel", "parallel"]} ins(%98, %99 : tensor<1x64xf32>, tensor<1x64xf32>) outs(%62 : tensor<1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.addf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x64xf32>
    %expanded_53 = tensor.expand_shape %100 [[0], [1, 2]] output_shape [1, 1, 64] : tensor<1x64xf32> into tensor<1x1x64xf32>
    %101 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%67, %expanded_53 : tensor<1x1x64xf32>, tensor<1x1x64xf32>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.addf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x64xf32>
    %102 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%101 : tensor<1x1x64xf32>) outs(%11 : tensor<1x1x64xf64>) {
    ^bb0(%in: f32, %out: f64):
      %122 = arith.extf %in : f32 to f64
      linalg.yield %122 : f64
    } -> tensor<1x1x64xf64>
    %103 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%102 : tensor<1x1x64xf64>) outs(%14 : tensor<1x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %122 = arith.addf %in, %out : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x1xf64>
    %104 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%103 : tensor<1x1x1xf64>) outs(%13 : tensor<1x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %122 = arith.divf %in, %cst_24 : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x1xf64>
    %105 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%102, %104 : tensor<1x1x64xf64>, tensor<1x1x1xf64>) outs(%11 : tensor<1x1x64xf64>) {
    ^bb0(%in: f64, %in_57: f64, %out: f64):
      %122 = arith.subf %in, %in_57 : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x64xf64>
    %106 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%105, %105 : tensor<1x1x64xf64>, tensor<1x1x64xf64>) outs(%11 : tensor<1x1x64xf64>) {
    ^bb0(%in: f64, %in_57: f64, %out: f64):
      %122 = arith.mulf %in, %in_57 : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x64xf64>
    %107 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%106 : tensor<1x1x64xf64>) outs(%14 : tensor<1x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %122 = arith.addf %in, %out : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x1xf64>
    %108 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%107 : tensor<1x1x1xf64>) outs(%13 : tensor<1x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %122 = arith.divf %in, %cst_24 : f64
      linalg.yield %122 : f64
    } -> tensor<1x1x1xf64>
    %109 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%108 : tensor<1x1x1xf64>) outs(%21 : tensor<1x1x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %122 = arith.truncf %in : f64 to f32
      linalg.yield %122 : f32
    } -> tensor<1x1x1xf32>
    %110 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%101 : tensor<1x1x64xf32>) outs(%23 : tensor<1x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = arith.addf %in, %out : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x1xf32>
    %111 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%110 : tensor<1x1x1xf32>) outs(%21 : tensor<1x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = arith.divf %in, %cst_25 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x1xf32>
    %112 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%109 : tensor<1x1x1xf32>) outs(%21 : tensor<1x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = arith.truncf %cst_21 : f64 to f32
      %123 = arith.addf %in, %122 : f32
      linalg.yield %123 : f32
    } -> tensor<1x1x1xf32>
    %113 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%112 : tensor<1x1x1xf32>) outs(%21 : tensor<1x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %122 = math.rsqrt %in : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x1xf32>
    %114 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%101, %111 : tensor<1x1x64xf32>, tensor<1x1x1xf32>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.subf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x64xf32>
    %115 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%114, %113 : tensor<1x1x64xf32>, tensor<1x1x1xf32>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.mulf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x64xf32>
    %116 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%115, %cst_5 : tensor<1x1x64xf32>, tensor<64xf32>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.mulf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x64xf32>
    %117 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%116, %cst_4 : tensor<1x1x64xf32>, tensor<64xf32>) outs(%0 : tensor<1x1x64xf32>) {
    ^bb0(%in: f32, %in_57: f32, %out: f32):
      %122 = arith.addf %in, %in_57 : f32
      linalg.yield %122 : f32
    } -> tensor<1x1x64xf32>
    %118 = tensor.empty() : tensor<64x100xf32>
    %transposed_54 = linalg.transpose ins(%cst_23 : tensor<100x64xf32>) outs(%118 : tensor<64x100xf32>) permutation = [1, 0] 
    %collapsed_55 = tensor.collapse_shape %117 [[0], [1, 2]] : tensor<1x1x64xf32> into tensor<1x64xf32>
    %119 = tensor.empty() : tensor<1x100xf32>
    %120 = linalg.fill ins(%cst_0 : f32) outs(%119 : tensor<1x100xf32>) -> tensor<1x100xf32>
    %121 = linalg.matmul ins(%collapsed_55, %transposed_54 : tensor<1x64xf32>, tensor<64x100xf32>) outs(%120 : tensor<1x100xf32>) -> tensor<1x100xf32>
    %expanded_56 = tensor.expand_shape %121 [[0], [1, 2]] output_shape [1, 1, 100] : tensor<1x100xf32> into tensor<1x1x100xf32>
    return %expanded_56, %concat, %concat_38 : tensor<1x1x100xf32>, tensor<1x2x12x32xf32>, tensor<1x2x12x32xf32>
  }
}
