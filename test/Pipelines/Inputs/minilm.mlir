#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map4 = affine_map<(d0, d1, d2) -> (d2)>
#map5 = affine_map<(d0) -> (d0)>
#map6 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map7 = affine_map<(d0, d1, d2, d3) -> ()>
#map8 = affine_map<(d0, d1, d2, d3) -> (0, 0, 0, 0)>
#map9 = affine_map<(d0, d1, d2, d3) -> (0, 0, 0, d3)>
#map10 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
#map11 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, d3)>
#map12 = affine_map<(d0, d1) -> (d1)>
#map13 = affine_map<(d0, d1, d2, d3) -> (d0, 0, d2, d3)>
#map14 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
module {
  func.func @main(%arg0: tensor<1x12xi64>, %arg1: tensor<1x12xi64>) -> tensor<1x12x64xf32> {
    %c1_i64 = arith.constant 1 : i64
    %c0_i64 = arith.constant 0 : i64
    %c12_i64 = arith.constant 12 : i64
    %c512 = arith.constant 512 : index
    %c100 = arith.constant 100 : index
    %c2 = arith.constant 2 : index
    %cst = arith.constant 0.000000e+00 : f64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant 0xFF800000 : f32
    %cst_2 = arith.constant 1.000000e+00 : f32
    %cst_3 = arith.constant 5.000000e-01 : f32
    %cst_4 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_5 = arith.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_6 = arith.constant dense<true> : tensor<i1>
    %cst_7 = arith.constant dense_resource<torch_tensor_64_torch.float32_10> : tensor<64xf32>
    %cst_8 = arith.constant dense_resource<torch_tensor_64_torch.float32_9> : tensor<64xf32>
    %cst_9 = arith.constant dense_resource<torch_tensor_64_torch.float32_8> : tensor<64xf32>
    %cst_10 = arith.constant dense_resource<torch_tensor_64_128_torch.float32> : tensor<64x128xf32>
    %cst_11 = arith.constant dense_resource<torch_tensor_128_torch.float32> : tensor<128xf32>
    %cst_12 = arith.constant dense_resource<torch_tensor_128_64_torch.float32> : tensor<128x64xf32>
    %cst_13 = arith.constant dense_resource<torch_tensor_64_torch.float32_7> : tensor<64xf32>
    %cst_14 = arith.constant dense_resource<torch_tensor_64_torch.float32_6> : tensor<64xf32>
    %cst_15 = arith.constant dense_resource<torch_tensor_64_torch.float32_5> : tensor<64xf32>
    %cst_16 = arith.constant dense_resource<torch_tensor_64_64_torch.float32_3> : tensor<64x64xf32>
    %cst_17 = arith.constant 0.17677669529663689 : f64
    %cst_18 = arith.constant dense_resource<torch_tensor_64_torch.float32_4> : tensor<64xf32>
    %cst_19 = arith.constant dense_resource<torch_tensor_64_64_torch.float32_2> : tensor<64x64xf32>
    %cst_20 = arith.constant dense_resource<torch_tensor_64_torch.float32_3> : tensor<64xf32>
    %cst_21 = arith.constant dense_resource<torch_tensor_64_64_torch.float32_1> : tensor<64x64xf32>
    %cst_22 = arith.constant dense_resource<torch_tensor_64_torch.float32_2> : tensor<64xf32>
    %cst_23 = arith.constant dense_resource<torch_tensor_64_64_torch.float32> : tensor<64x64xf32>
    %cst_24 = arith.constant dense_resource<torch_tensor_64_torch.float32_1> : tensor<64xf32>
    %cst_25 = arith.constant dense_resource<torch_tensor_64_torch.float32> : tensor<64xf32>
    %cst_26 = arith.constant 9.9999999999999998E-13 : f64
    %cst_27 = arith.constant dense_resource<torch_tensor_512_64_torch.float32> : tensor<512x64xf32>
    %cst_28 = arith.constant dense_resource<torch_tensor_2_64_torch.float32> : tensor<2x64xf32>
    %cst_29 = arith.constant dense_resource<torch_tensor_100_64_torch.float32> : tensor<100x64xf32>
    %c0 = arith.constant 0 : index
    %cst_30 = arith.constant 6.400000e+01 : f64
    %cst_31 = arith.constant 6.400000e+01 : f32
    %cst_32 = arith.constant 1.41421354 : f32
    %cst_33 = arith.constant dense_resource<torch_tensor_1_512_torch.int64_1> : tensor<1x512xi64>
    %cst_34 = arith.constant dense_resource<torch_tensor_1_512_torch.int64> : tensor<1x512xi64>
    %extracted_slice = tensor.extract_slice %cst_34[0, 0] [1, 12] [1, 1] : tensor<1x512xi64> to tensor<1x12xi64>
    %0 = tensor.empty() : tensor<1x12xi64>
    %1 = linalg.fill ins(%c0_i64 : i64) outs(%0 : tensor<1x12xi64>) -> tensor<1x12xi64>
    %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%extracted_slice : tensor<1x12xi64>) outs(%1 : tensor<1x12xi64>) {
    ^bb0(%in: i64, %out: i64):
      %129 = arith.index_cast %in : i64 to index
      %130 = arith.cmpi slt, %129, %c512 : index
      cf.assert %130, "index must be smaller than dim size"
      %131 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %131, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_33[%c0, %129] : tensor<1x512xi64>
      linalg.yield %extracted : i64
    } -> tensor<1x12xi64>
    %3 = tensor.empty() : tensor<1x12x64xf32>
    %4 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x12xi64>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: i64, %out: f32):
      %129 = arith.index_cast %in : i64 to index
      %130 = linalg.index 2 : index
      %131 = arith.cmpi slt, %129, %c100 : index
      cf.assert %131, "index must be smaller than dim size"
      %132 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %132, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_29[%129, %130] : tensor<100x64xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x12x64xf32>
    %5 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%2 : tensor<1x12xi64>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: i64, %out: f32):
      %129 = arith.index_cast %in : i64 to index
      %130 = linalg.index 2 : index
      %131 = arith.cmpi slt, %129, %c2 : index
      cf.assert %131, "index must be smaller than dim size"
      %132 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %132, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_28[%129, %130] : tensor<2x64xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x12x64xf32>
    %6 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%4, %5 : tensor<1x12x64xf32>, tensor<1x12x64xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.addf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    %7 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice : tensor<1x12xi64>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: i64, %out: f32):
      %129 = arith.index_cast %in : i64 to index
      %130 = linalg.index 2 : index
      %131 = arith.cmpi slt, %129, %c512 : index
      cf.assert %131, "index must be smaller than dim size"
      %132 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %132, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_27[%129, %130] : tensor<512x64xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x12x64xf32>
    %8 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%6, %7 : tensor<1x12x64xf32>, tensor<1x12x64xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.addf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    %9 = tensor.empty() : tensor<1x12x64xf64>
    %10 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%8 : tensor<1x12x64xf32>) outs(%9 : tensor<1x12x64xf64>) {
    ^bb0(%in: f32, %out: f64):
      %129 = arith.extf %in : f32 to f64
      linalg.yield %129 : f64
    } -> tensor<1x12x64xf64>
    %11 = tensor.empty() : tensor<1x12x1xf64>
    %12 = linalg.fill ins(%cst : f64) outs(%11 : tensor<1x12x1xf64>) -> tensor<1x12x1xf64>
    %13 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%10 : tensor<1x12x64xf64>) outs(%12 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.addf %in, %out : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x1xf64>
    %14 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%13 : tensor<1x12x1xf64>) outs(%11 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.divf %in, %cst_30 : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x1xf64>
    %15 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%10, %14 : tensor<1x12x64xf64>, tensor<1x12x1xf64>) outs(%9 : tensor<1x12x64xf64>) {
    ^bb0(%in: f64, %in_62: f64, %out: f64):
      %129 = arith.subf %in, %in_62 : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x64xf64>
    %16 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%15, %15 : tensor<1x12x64xf64>, tensor<1x12x64xf64>) outs(%9 : tensor<1x12x64xf64>) {
    ^bb0(%in: f64, %in_62: f64, %out: f64):
      %129 = arith.mulf %in, %in_62 : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x64xf64>
    %17 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%16 : tensor<1x12x64xf64>) outs(%12 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.addf %in, %out : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x1xf64>
    %18 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%17 : tensor<1x12x1xf64>) outs(%11 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.divf %in, %cst_30 : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x1xf64>
    %19 = tensor.empty() : tensor<1x12x1xf32>
    %20 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%18 : tensor<1x12x1xf64>) outs(%19 : tensor<1x12x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %129 = arith.truncf %in : f64 to f32
      linalg.yield %129 : f32
    } -> tensor<1x12x1xf32>
    %21 = linalg.fill ins(%cst_0 : f32) outs(%19 : tensor<1x12x1xf32>) -> tensor<1x12x1xf32>
    %22 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%8 : tensor<1x12x64xf32>) outs(%21 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.addf %in, %out : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x1xf32>
    %23 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%22 : tensor<1x12x1xf32>) outs(%19 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.divf %in, %cst_31 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x1xf32>
    %24 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%20 : tensor<1x12x1xf32>) outs(%19 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_26 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<1x12x1xf32>
    %25 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%24 : tensor<1x12x1xf32>) outs(%19 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x1xf32>
    %26 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%8, %23 : tensor<1x12x64xf32>, tensor<1x12x1xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.subf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    %27 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%26, %25 : tensor<1x12x64xf32>, tensor<1x12x1xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.mulf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    %28 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%27, %cst_25 : tensor<1x12x64xf32>, tensor<64xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.mulf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    %29 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%28, %cst_24 : tensor<1x12x64xf32>, tensor<64xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.addf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    %30 = tensor.empty() : tensor<1x12xi1>
    %31 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg1 : tensor<1x12xi64>) outs(%30 : tensor<1x12xi1>) {
    ^bb0(%in: i64, %out: i1):
      %129 = arith.cmpi ne, %in, %c0_i64 : i64
      linalg.yield %129 : i1
    } -> tensor<1x12xi1>
    %32 = tensor.empty() : tensor<1xi64>
    %33 = linalg.generic {indexing_maps = [#map5], iterator_types = ["parallel"]} outs(%32 : tensor<1xi64>) {
    ^bb0(%out: i64):
      linalg.yield %c0_i64 : i64
    } -> tensor<1xi64>
    %34 = tensor.empty() : tensor<12xi64>
    %35 = linalg.generic {indexing_maps = [#map5], iterator_types = ["parallel"]} outs(%34 : tensor<12xi64>) {
    ^bb0(%out: i64):
      %129 = linalg.index 0 : index
      %130 = arith.index_cast %129 : index to i64
      linalg.yield %130 : i64
    } -> tensor<12xi64>
    %expanded = tensor.expand_shape %33 [[0, 1, 2, 3]] output_shape [1, 1, 1, 1] : tensor<1xi64> into tensor<1x1x1x1xi64>
    %expanded_35 = tensor.expand_shape %35 [[0, 1, 2, 3]] output_shape [1, 1, 12, 1] : tensor<12xi64> into tensor<1x1x12x1xi64>
    %expanded_36 = tensor.expand_shape %35 [[0, 1, 2, 3]] output_shape [1, 1, 1, 12] : tensor<12xi64> into tensor<1x1x1x12xi64>
    %36 = tensor.empty() : tensor<1x1x12x1xi1>
    %37 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_35 : tensor<1x1x12x1xi64>) outs(%36 : tensor<1x1x12x1xi1>) {
    ^bb0(%in: i64, %out: i1):
      %129 = arith.cmpi sge, %in, %c0_i64 : i64
      linalg.yield %129 : i1
    } -> tensor<1x1x12x1xi1>
    %38 = linalg.generic {indexing_maps = [#map7, #map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_6, %37 : tensor<i1>, tensor<1x1x12x1xi1>) outs(%36 : tensor<1x1x12x1xi1>) {
    ^bb0(%in: i1, %in_62: i1, %out: i1):
      %129 = arith.andi %in, %in_62 : i1
      linalg.yield %129 : i1
    } -> tensor<1x1x12x1xi1>
    %39 = tensor.empty() : tensor<1x1x1x12xi1>
    %40 = linalg.generic {indexing_maps = [#map8, #map9, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded, %expanded_36 : tensor<1x1x1x1xi64>, tensor<1x1x1x12xi64>) outs(%39 : tensor<1x1x1x12xi1>) {
    ^bb0(%in: i64, %in_62: i64, %out: i1):
      %129 = arith.cmpi slt, %in, %c0_i64 : i64
      %130 = arith.addi %in, %c1_i64 : i64
      %131 = arith.select %129, %130, %in : i64
      %132 = arith.index_cast %131 : i64 to index
      %133 = arith.cmpi slt, %in_62, %c0_i64 : i64
      %134 = arith.addi %in_62, %c12_i64 : i64
      %135 = arith.select %133, %134, %in_62 : i64
      %136 = arith.index_cast %135 : i64 to index
      %extracted = tensor.extract %31[%132, %136] : tensor<1x12xi1>
      linalg.yield %extracted : i1
    } -> tensor<1x1x1x12xi1>
    %41 = tensor.empty() : tensor<1x1x12x12xi1>
    %42 = linalg.generic {indexing_maps = [#map10, #map11, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%38, %40 : tensor<1x1x12x1xi1>, tensor<1x1x1x12xi1>) outs(%41 : tensor<1x1x12x12xi1>) {
    ^bb0(%in: i1, %in_62: i1, %out: i1):
      %129 = arith.andi %in, %in_62 : i1
      linalg.yield %129 : i1
    } -> tensor<1x1x12x12xi1>
    %collapsed = tensor.collapse_shape %29 [[0, 1], [2]] : tensor<1x12x64xf32> into tensor<12x64xf32>
    %43 = tensor.empty() : tensor<64x64xf32>
    %transposed = linalg.transpose ins(%cst_23 : tensor<64x64xf32>) outs(%43 : tensor<64x64xf32>) permutation = [1, 0] 
    %44 = tensor.empty() : tensor<12x64xf32>
    %45 = linalg.fill ins(%cst_0 : f32) outs(%44 : tensor<12x64xf32>) -> tensor<12x64xf32>
    %46 = linalg.matmul ins(%collapsed, %transposed : tensor<12x64xf32>, tensor<64x64xf32>) outs(%45 : tensor<12x64xf32>) -> tensor<12x64xf32>
    %47 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_22 : tensor<64xf32>) outs(%44 : tensor<12x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<12x64xf32>
    %48 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%46, %47 : tensor<12x64xf32>, tensor<12x64xf32>) outs(%44 : tensor<12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.addf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<12x64xf32>
    %expanded_37 = tensor.expand_shape %48 [[0, 1], [2, 3]] output_shape [1, 12, 2, 32] : tensor<12x64xf32> into tensor<1x12x2x32xf32>
    %49 = tensor.empty() : tensor<1x2x12x32xf32>
    %transposed_38 = linalg.transpose ins(%expanded_37 : tensor<1x12x2x32xf32>) outs(%49 : tensor<1x2x12x32xf32>) permutation = [0, 2, 1, 3] 
    %transposed_39 = linalg.transpose ins(%cst_21 : tensor<64x64xf32>) outs(%43 : tensor<64x64xf32>) permutation = [1, 0] 
    %50 = linalg.matmul ins(%collapsed, %transposed_39 : tensor<12x64xf32>, tensor<64x64xf32>) outs(%45 : tensor<12x64xf32>) -> tensor<12x64xf32>
    %51 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_20 : tensor<64xf32>) outs(%44 : tensor<12x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<12x64xf32>
    %52 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%50, %51 : tensor<12x64xf32>, tensor<12x64xf32>) outs(%44 : tensor<12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.addf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<12x64xf32>
    %expanded_40 = tensor.expand_shape %52 [[0, 1], [2, 3]] output_shape [1, 12, 2, 32] : tensor<12x64xf32> into tensor<1x12x2x32xf32>
    %transposed_41 = linalg.transpose ins(%cst_19 : tensor<64x64xf32>) outs(%43 : tensor<64x64xf32>) permutation = [1, 0] 
    %53 = linalg.matmul ins(%collapsed, %transposed_41 : tensor<12x64xf32>, tensor<64x64xf32>) outs(%45 : tensor<12x64xf32>) -> tensor<12x64xf32>
    %54 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_18 : tensor<64xf32>) outs(%44 : tensor<12x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<12x64xf32>
    %55 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%53, %54 : tensor<12x64xf32>, tensor<12x64xf32>) outs(%44 : tensor<12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.addf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<12x64xf32>
    %expanded_42 = tensor.expand_shape %55 [[0, 1], [2, 3]] output_shape [1, 12, 2, 32] : tensor<12x64xf32> into tensor<1x12x2x32xf32>
    %transposed_43 = linalg.transpose ins(%expanded_42 : tensor<1x12x2x32xf32>) outs(%49 : tensor<1x2x12x32xf32>) permutation = [0, 2, 1, 3] 
    %56 = tensor.empty() : tensor<1x2x32x12xf32>
    %transposed_44 = linalg.transpose ins(%expanded_40 : tensor<1x12x2x32xf32>) outs(%56 : tensor<1x2x32x12xf32>) permutation = [0, 2, 3, 1] 
    %collapsed_45 = tensor.collapse_shape %transposed_38 [[0, 1], [2], [3]] : tensor<1x2x12x32xf32> into tensor<2x12x32xf32>
    %collapsed_46 = tensor.collapse_shape %transposed_44 [[0, 1], [2], [3]] : tensor<1x2x32x12xf32> into tensor<2x32x12xf32>
    %57 = tensor.empty() : tensor<2x12x12xf32>
    %58 = linalg.fill ins(%cst_0 : f32) outs(%57 : tensor<2x12x12xf32>) -> tensor<2x12x12xf32>
    %59 = linalg.batch_matmul ins(%collapsed_45, %collapsed_46 : tensor<2x12x32xf32>, tensor<2x32x12xf32>) outs(%58 : tensor<2x12x12xf32>) -> tensor<2x12x12xf32>
    %expanded_47 = tensor.expand_shape %59 [[0, 1], [2], [3]] output_shape [1, 2, 12, 12] : tensor<2x12x12xf32> into tensor<1x2x12x12xf32>
    %60 = tensor.empty() : tensor<1x2x12x12xf32>
    %61 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_47 : tensor<1x2x12x12xf32>) outs(%60 : tensor<1x2x12x12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_17 : f64 to f32
      %130 = arith.mulf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<1x2x12x12xf32>
    %62 = tensor.empty() : tensor<1x1x12x12xf32>
    %63 = linalg.generic {indexing_maps = [#map6, #map7, #map7, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%42, %cst_4, %cst_5 : tensor<1x1x12x12xi1>, tensor<f32>, tensor<f32>) outs(%62 : tensor<1x1x12x12xf32>) {
    ^bb0(%in: i1, %in_62: f32, %in_63: f32, %out: f32):
      %129 = arith.select %in, %in_62, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<1x1x12x12xf32>
    %64 = linalg.generic {indexing_maps = [#map6, #map13, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%61, %63 : tensor<1x2x12x12xf32>, tensor<1x1x12x12xf32>) outs(%60 : tensor<1x2x12x12xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.addf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x2x12x12xf32>
    %65 = tensor.empty() : tensor<1x2x12xi64>
    %66 = linalg.fill ins(%c0_i64 : i64) outs(%65 : tensor<1x2x12xi64>) -> tensor<1x2x12xi64>
    %67 = tensor.empty() : tensor<1x2x12xf32>
    %68 = linalg.fill ins(%cst_1 : f32) outs(%67 : tensor<1x2x12xf32>) -> tensor<1x2x12xf32>
    %69:2 = linalg.generic {indexing_maps = [#map6, #map14, #map14], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%64 : tensor<1x2x12x12xf32>) outs(%68, %66 : tensor<1x2x12xf32>, tensor<1x2x12xi64>) {
    ^bb0(%in: f32, %out: f32, %out_62: i64):
      %129 = linalg.index 3 : index
      %130 = arith.index_cast %129 : index to i64
      %131 = arith.maximumf %in, %out : f32
      %132 = arith.cmpf ogt, %in, %out : f32
      %133 = arith.select %132, %130, %out_62 : i64
      linalg.yield %131, %133 : f32, i64
    } -> (tensor<1x2x12xf32>, tensor<1x2x12xi64>)
    %expanded_48 = tensor.expand_shape %69#0 [[0], [1], [2, 3]] output_shape [1, 2, 12, 1] : tensor<1x2x12xf32> into tensor<1x2x12x1xf32>
    %70 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%64, %expanded_48 : tensor<1x2x12x12xf32>, tensor<1x2x12x1xf32>) outs(%60 : tensor<1x2x12x12xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.subf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x2x12x12xf32>
    %71 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%70 : tensor<1x2x12x12xf32>) outs(%60 : tensor<1x2x12x12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.exp %in : f32
      linalg.yield %129 : f32
    } -> tensor<1x2x12x12xf32>
    %72 = tensor.empty() : tensor<1x2x12x1xf32>
    %73 = linalg.fill ins(%cst_0 : f32) outs(%72 : tensor<1x2x12x1xf32>) -> tensor<1x2x12x1xf32>
    %74 = linalg.generic {indexing_maps = [#map6, #map10], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%71 : tensor<1x2x12x12xf32>) outs(%73 : tensor<1x2x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.addf %in, %out : f32
      linalg.yield %129 : f32
    } -> tensor<1x2x12x1xf32>
    %75 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%71, %74 : tensor<1x2x12x12xf32>, tensor<1x2x12x1xf32>) outs(%60 : tensor<1x2x12x12xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.divf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x2x12x12xf32>
    %collapsed_49 = tensor.collapse_shape %75 [[0, 1], [2], [3]] : tensor<1x2x12x12xf32> into tensor<2x12x12xf32>
    %collapsed_50 = tensor.collapse_shape %transposed_43 [[0, 1], [2], [3]] : tensor<1x2x12x32xf32> into tensor<2x12x32xf32>
    %76 = tensor.empty() : tensor<2x12x32xf32>
    %77 = linalg.fill ins(%cst_0 : f32) outs(%76 : tensor<2x12x32xf32>) -> tensor<2x12x32xf32>
    %78 = linalg.batch_matmul ins(%collapsed_49, %collapsed_50 : tensor<2x12x12xf32>, tensor<2x12x32xf32>) outs(%77 : tensor<2x12x32xf32>) -> tensor<2x12x32xf32>
    %expanded_51 = tensor.expand_shape %78 [[0, 1], [2], [3]] output_shape [1, 2, 12, 32] : tensor<2x12x32xf32> into tensor<1x2x12x32xf32>
    %79 = tensor.empty() : tensor<1x12x2x32xf32>
    %transposed_52 = linalg.transpose ins(%expanded_51 : tensor<1x2x12x32xf32>) outs(%79 : tensor<1x12x2x32xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_53 = tensor.collapse_shape %transposed_52 [[0, 1], [2, 3]] : tensor<1x12x2x32xf32> into tensor<12x64xf32>
    %transposed_54 = linalg.transpose ins(%cst_16 : tensor<64x64xf32>) outs(%43 : tensor<64x64xf32>) permutation = [1, 0] 
    %80 = linalg.matmul ins(%collapsed_53, %transposed_54 : tensor<12x64xf32>, tensor<64x64xf32>) outs(%45 : tensor<12x64xf32>) -> tensor<12x64xf32>
    %81 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_15 : tensor<64xf32>) outs(%44 : tensor<12x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<12x64xf32>
    %82 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%80, %81 : tensor<12x64xf32>, tensor<12x64xf32>) outs(%44 : tensor<12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.addf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<12x64xf32>
    %expanded_55 = tensor.expand_shape %82 [[0, 1], [2]] output_shape [1, 12, 64] : tensor<12x64xf32> into tensor<1x12x64xf32>
    %83 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_55, %29 : tensor<1x12x64xf32>, tensor<1x12x64xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.addf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    %84 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%83 : tensor<1x12x64xf32>) outs(%9 : tensor<1x12x64xf64>) {
    ^bb0(%in: f32, %out: f64):
      %129 = arith.extf %in : f32 to f64
      linalg.yield %129 : f64
    } -> tensor<1x12x64xf64>
    %85 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%84 : tensor<1x12x64xf64>) outs(%12 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.addf %in, %out : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x1xf64>
    %86 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%85 : tensor<1x12x1xf64>) outs(%11 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.divf %in, %cst_30 : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x1xf64>
    %87 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%84, %86 : tensor<1x12x64xf64>, tensor<1x12x1xf64>) outs(%9 : tensor<1x12x64xf64>) {
    ^bb0(%in: f64, %in_62: f64, %out: f64):
      %129 = arith.subf %in, %in_62 : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x64xf64>
    %88 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%87, %87 : tensor<1x12x64xf64>, tensor<1x12x64xf64>) outs(%9 : tensor<1x12x64xf64>) {
    ^bb0(%in: f64, %in_62: f64, %out: f64):
      %129 = arith.mulf %in, %in_62 : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x64xf64>
    %89 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%88 : tensor<1x12x64xf64>) outs(%12 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.addf %in, %out : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x1xf64>
    %90 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%89 : tensor<1x12x1xf64>) outs(%11 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.divf %in, %cst_30 : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x1xf64>
    %91 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%90 : tensor<1x12x1xf64>) outs(%19 : tensor<1x12x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %129 = arith.truncf %in : f64 to f32
      linalg.yield %129 : f32
    } -> tensor<1x12x1xf32>
    %92 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%83 : tensor<1x12x64xf32>) outs(%21 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.addf %in, %out : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x1xf32>
    %93 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%92 : tensor<1x12x1xf32>) outs(%19 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.divf %in, %cst_31 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x1xf32>
    %94 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%91 : tensor<1x12x1xf32>) outs(%19 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_26 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<1x12x1xf32>
    %95 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%94 : tensor<1x12x1xf32>) outs(%19 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x1xf32>
    %96 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%83, %93 : tensor<1x12x64xf32>, tensor<1x12x1xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.subf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    %97 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%96, %95 : tensor<1x12x64xf32>, tensor<1x12x1xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.mulf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    %98 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%97, %cst_14 : tensor<1x12x64xf32>, tensor<64xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.mulf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    %99 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%98, %cst_13 : tensor<1x12x64xf32>, tensor<64xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.addf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    %collapsed_56 = tensor.collapse_shape %99 [[0, 1], [2]] : tensor<1x12x64xf32> into tensor<12x64xf32>
    %100 = tensor.empty() : tensor<64x128xf32>
    %transposed_57 = linalg.transpose ins(%cst_12 : tensor<128x64xf32>) outs(%100 : tensor<64x128xf32>) permutation = [1, 0] 
    %101 = tensor.empty() : tensor<12x128xf32>
    %102 = linalg.fill ins(%cst_0 : f32) outs(%101 : tensor<12x128xf32>) -> tensor<12x128xf32>
    %103 = linalg.matmul ins(%collapsed_56, %transposed_57 : tensor<12x64xf32>, tensor<64x128xf32>) outs(%102 : tensor<12x128xf32>) -> tensor<12x128xf32>
    %104 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_11 : tensor<128xf32>) outs(%101 : tensor<12x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<12x128xf32>
    %105 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%103, %104 : tensor<12x128xf32>, tensor<12x128xf32>) outs(%101 : tensor<12x128xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.addf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<12x128xf32>
    %expanded_58 = tensor.expand_shape %105 [[0, 1], [2]] output_shape [1, 12, 128] : tensor<12x128xf32> into tensor<1x12x128xf32>
    %106 = tensor.empty() : tensor<1x12x128xf32>
    %107 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_58 : tensor<1x12x128xf32>) outs(%106 : tensor<1x12x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.divf %in, %cst_32 : f32
      %130 = math.erf %129 : f32
      %131 = arith.addf %130, %cst_2 : f32
      %132 = arith.mulf %131, %cst_3 : f32
      %133 = arith.mulf %in, %132 : f32
      linalg.yield %133 : f32
    } -> tensor<1x12x128xf32>
    %collapsed_59 = tensor.collapse_shape %107 [[0, 1], [2]] : tensor<1x12x128xf32> into tensor<12x128xf32>
    %108 = tensor.empty() : tensor<128x64xf32>
    %transposed_60 = linalg.transpose ins(%cst_10 : tensor<64x128xf32>) outs(%108 : tensor<128x64xf32>) permutation = [1, 0] 
    %109 = linalg.matmul ins(%collapsed_59, %transposed_60 : tensor<12x128xf32>, tensor<128x64xf32>) outs(%45 : tensor<12x64xf32>) -> tensor<12x64xf32>
    %110 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_9 : tensor<64xf32>) outs(%44 : tensor<12x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<12x64xf32>
    %111 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%109, %110 : tensor<12x64xf32>, tensor<12x64xf32>) outs(%44 : tensor<12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.addf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<12x64xf32>
    %expanded_61 = tensor.expand_shape %111 [[0, 1], [2]] output_shape [1, 12, 64] : tensor<12x64xf32> into tensor<1x12x64xf32>
    %112 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_61, %99 : tensor<1x12x64xf32>, tensor<1x12x64xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.addf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    %113 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%112 : tensor<1x12x64xf32>) outs(%9 : tensor<1x12x64xf64>) {
    ^bb0(%in: f32, %out: f64):
      %129 = arith.extf %in : f32 to f64
      linalg.yield %129 : f64
    } -> tensor<1x12x64xf64>
    %114 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%113 : tensor<1x12x64xf64>) outs(%12 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.addf %in, %out : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x1xf64>
    %115 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%114 : tensor<1x12x1xf64>) outs(%11 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.divf %in, %cst_30 : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x1xf64>
    %116 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%113, %115 : tensor<1x12x64xf64>, tensor<1x12x1xf64>) outs(%9 : tensor<1x12x64xf64>) {
    ^bb0(%in: f64, %in_62: f64, %out: f64):
      %129 = arith.subf %in, %in_62 : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x64xf64>
    %117 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%116, %116 : tensor<1x12x64xf64>, tensor<1x12x64xf64>) outs(%9 : tensor<1x12x64xf64>) {
    ^bb0(%in: f64, %in_62: f64, %out: f64):
      %129 = arith.mulf %in, %in_62 : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x64xf64>
    %118 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%117 : tensor<1x12x64xf64>) outs(%12 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.addf %in, %out : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x1xf64>
    %119 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%118 : tensor<1x12x1xf64>) outs(%11 : tensor<1x12x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.divf %in, %cst_30 : f64
      linalg.yield %129 : f64
    } -> tensor<1x12x1xf64>
    %120 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%119 : tensor<1x12x1xf64>) outs(%19 : tensor<1x12x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %129 = arith.truncf %in : f64 to f32
      linalg.yield %129 : f32
    } -> tensor<1x12x1xf32>
    %121 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%112 : tensor<1x12x64xf32>) outs(%21 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.addf %in, %out : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x1xf32>
    %122 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%121 : tensor<1x12x1xf32>) outs(%19 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.divf %in, %cst_31 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x1xf32>
    %123 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%120 : tensor<1x12x1xf32>) outs(%19 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_26 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<1x12x1xf32>
    %124 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%123 : tensor<1x12x1xf32>) outs(%19 : tensor<1x12x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x1xf32>
    %125 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%112, %122 : tensor<1x12x64xf32>, tensor<1x12x1xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.subf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    %126 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%125, %124 : tensor<1x12x64xf32>, tensor<1x12x1xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.mulf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    %127 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%126, %cst_8 : tensor<1x12x64xf32>, tensor<64xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.mulf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    %128 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%127, %cst_7 : tensor<1x12x64xf32>, tensor<64xf32>) outs(%3 : tensor<1x12x64xf32>) {
    ^bb0(%in: f32, %in_62: f32, %out: f32):
      %129 = arith.addf %in, %in_62 : f32
      linalg.yield %129 : f32
    } -> tensor<1x12x64xf32>
    return %128 : tensor<1x12x64xf32>
  }
}
