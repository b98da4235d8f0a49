#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0) -> (d0)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map4 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map5 = affine_map<(d0, d1, d2) -> (d2)>
#map6 = affine_map<(d0, d1) -> (d1)>
#map7 = affine_map<(d0, d1) -> (d0, d1)>
#map8 = affine_map<(d0, d1, d2, d3) -> ()>
#map9 = affine_map<(d0, d1, d2, d3) -> (d0, 0, d2, d3)>
#map10 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
module {
  func.func @main(%arg0: tensor<1x3x32x32xf32>) -> tensor<1x2xf32> {
    %c0_i64 = arith.constant 0 : i64
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f64
    %cst_1 = arith.constant 0xFF800000 : f32
    %cst_2 = arith.constant 1.000000e+00 : f32
    %cst_3 = arith.constant 5.000000e-01 : f32
    %cst_4 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_5 = arith.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_6 = arith.constant dense_resource<torch_tensor_2_torch.float32> : tensor<2xf32>
    %cst_7 = arith.constant dense_resource<torch_tensor_2_64_torch.float32> : tensor<2x64xf32>
    %cst_8 = arith.constant dense_resource<torch_tensor_64_torch.float32_11> : tensor<64xf32>
    %cst_9 = arith.constant dense_resource<torch_tensor_64_torch.float32_10> : tensor<64xf32>
    %cst_10 = arith.constant dense_resource<torch_tensor_64_torch.float32_9> : tensor<64xf32>
    %cst_11 = arith.constant dense_resource<torch_tensor_64_128_torch.float32> : tensor<64x128xf32>
    %cst_12 = arith.constant dense_resource<torch_tensor_128_torch.float32> : tensor<128xf32>
    %cst_13 = arith.constant dense_resource<torch_tensor_128_64_torch.float32> : tensor<128x64xf32>
    %cst_14 = arith.constant dense_resource<torch_tensor_64_torch.float32_8> : tensor<64xf32>
    %cst_15 = arith.constant dense_resource<torch_tensor_64_torch.float32_7> : tensor<64xf32>
    %cst_16 = arith.constant dense_resource<torch_tensor_64_torch.float32_6> : tensor<64xf32>
    %cst_17 = arith.constant dense_resource<torch_tensor_64_64_torch.float32_3> : tensor<64x64xf32>
    %cst_18 = arith.constant 0.17677669529663689 : f64
    %cst_19 = arith.constant dense_resource<torch_tensor_64_torch.float32_5> : tensor<64xf32>
    %cst_20 = arith.constant dense_resource<torch_tensor_64_64_torch.float32_2> : tensor<64x64xf32>
    %cst_21 = arith.constant dense_resource<torch_tensor_64_torch.float32_4> : tensor<64xf32>
    %cst_22 = arith.constant dense_resource<torch_tensor_64_64_torch.float32_1> : tensor<64x64xf32>
    %cst_23 = arith.constant dense_resource<torch_tensor_64_torch.float32_3> : tensor<64xf32>
    %cst_24 = arith.constant dense_resource<torch_tensor_64_64_torch.float32> : tensor<64x64xf32>
    %cst_25 = arith.constant dense_resource<torch_tensor_64_torch.float32_2> : tensor<64xf32>
    %cst_26 = arith.constant dense_resource<torch_tensor_64_torch.float32_1> : tensor<64xf32>
    %cst_27 = arith.constant 9.9999999999999998E-13 : f64
    %cst_28 = arith.constant dense_resource<torch_tensor_1_17_64_torch.float32> : tensor<1x17x64xf32>
    %cst_29 = arith.constant dense_resource<torch_tensor_64_3_8_8_torch.float32> : tensor<64x3x8x8xf32>
    %cst_30 = arith.constant dense_resource<torch_tensor_64_torch.float32> : tensor<64xf32>
    %cst_31 = arith.constant dense_resource<torch_tensor_1_1_64_torch.float32> : tensor<1x1x64xf32>
    %cst_32 = arith.constant 6.400000e+01 : f64
    %cst_33 = arith.constant 6.400000e+01 : f32
    %cst_34 = arith.constant 1.41421354 : f32
    %0 = tensor.empty() : tensor<1x64x4x4xf32>
    %broadcasted = linalg.broadcast ins(%cst_30 : tensor<64xf32>) outs(%0 : tensor<1x64x4x4xf32>) dimensions = [0, 2, 3] 
    %1 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<8> : vector<2xi64>} ins(%arg0, %cst_29 : tensor<1x3x32x32xf32>, tensor<64x3x8x8xf32>) outs(%broadcasted : tensor<1x64x4x4xf32>) -> tensor<1x64x4x4xf32>
    %collapsed = tensor.collapse_shape %1 [[0], [1], [2, 3]] : tensor<1x64x4x4xf32> into tensor<1x64x16xf32>
    %2 = tensor.empty() : tensor<1x16x64xf32>
    %transposed = linalg.transpose ins(%collapsed : tensor<1x64x16xf32>) outs(%2 : tensor<1x16x64xf32>) permutation = [0, 2, 1] 
    %concat = tensor.concat dim(1) %cst_31, %transposed : (tensor<1x1x64xf32>, tensor<1x16x64xf32>) -> tensor<1x17x64xf32>
    %3 = tensor.empty() : tensor<1x17x64xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%concat, %cst_28 : tensor<1x17x64xf32>, tensor<1x17x64xf32>) outs(%3 : tensor<1x17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.addf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x64xf32>
    %5 = tensor.empty() : tensor<17xi64>
    %6 = linalg.generic {indexing_maps = [#map1], iterator_types = ["parallel"]} outs(%5 : tensor<17xi64>) {
    ^bb0(%out: i64):
      %124 = linalg.index 0 : index
      %125 = arith.index_cast %124 : index to i64
      linalg.yield %125 : i64
    } -> tensor<17xi64>
    %expanded = tensor.expand_shape %6 [[0, 1, 2, 3]] output_shape [1, 1, 17, 1] : tensor<17xi64> into tensor<1x1x17x1xi64>
    %7 = tensor.empty() : tensor<1x1x17x1xi1>
    %8 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x1x17x1xi64>) outs(%7 : tensor<1x1x17x1xi1>) {
    ^bb0(%in: i64, %out: i1):
      %124 = arith.cmpi sge, %in, %c0_i64 : i64
      linalg.yield %124 : i1
    } -> tensor<1x1x17x1xi1>
    %9 = tensor.empty() : tensor<1x1x17x17xi1>
    %collapsed_35 = tensor.collapse_shape %8 [[0], [1], [2, 3]] : tensor<1x1x17x1xi1> into tensor<1x1x17xi1>
    %10 = linalg.generic {indexing_maps = [#map3, #map2], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%collapsed_35 : tensor<1x1x17xi1>) outs(%9 : tensor<1x1x17x17xi1>) {
    ^bb0(%in: i1, %out: i1):
      linalg.yield %in : i1
    } -> tensor<1x1x17x17xi1>
    %11 = tensor.empty() : tensor<1x17x64xf64>
    %12 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%4 : tensor<1x17x64xf32>) outs(%11 : tensor<1x17x64xf64>) {
    ^bb0(%in: f32, %out: f64):
      %124 = arith.extf %in : f32 to f64
      linalg.yield %124 : f64
    } -> tensor<1x17x64xf64>
    %13 = tensor.empty() : tensor<1x17x1xf64>
    %14 = linalg.fill ins(%cst_0 : f64) outs(%13 : tensor<1x17x1xf64>) -> tensor<1x17x1xf64>
    %15 = linalg.generic {indexing_maps = [#map, #map4], iterator_types = ["parallel", "parallel", "reduction"]} ins(%12 : tensor<1x17x64xf64>) outs(%14 : tensor<1x17x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %124 = arith.addf %in, %out : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x1xf64>
    %16 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%15 : tensor<1x17x1xf64>) outs(%13 : tensor<1x17x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %124 = arith.divf %in, %cst_32 : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x1xf64>
    %17 = linalg.generic {indexing_maps = [#map, #map4, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%12, %16 : tensor<1x17x64xf64>, tensor<1x17x1xf64>) outs(%11 : tensor<1x17x64xf64>) {
    ^bb0(%in: f64, %in_65: f64, %out: f64):
      %124 = arith.subf %in, %in_65 : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x64xf64>
    %18 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%17, %17 : tensor<1x17x64xf64>, tensor<1x17x64xf64>) outs(%11 : tensor<1x17x64xf64>) {
    ^bb0(%in: f64, %in_65: f64, %out: f64):
      %124 = arith.mulf %in, %in_65 : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x64xf64>
    %19 = linalg.generic {indexing_maps = [#map, #map4], iterator_types = ["parallel", "parallel", "reduction"]} ins(%18 : tensor<1x17x64xf64>) outs(%14 : tensor<1x17x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %124 = arith.addf %in, %out : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x1xf64>
    %20 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%19 : tensor<1x17x1xf64>) outs(%13 : tensor<1x17x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %124 = arith.divf %in, %cst_32 : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x1xf64>
    %21 = tensor.empty() : tensor<1x17x1xf32>
    %22 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%20 : tensor<1x17x1xf64>) outs(%21 : tensor<1x17x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %124 = arith.truncf %in : f64 to f32
      linalg.yield %124 : f32
    } -> tensor<1x17x1xf32>
    %23 = linalg.fill ins(%cst : f32) outs(%21 : tensor<1x17x1xf32>) -> tensor<1x17x1xf32>
    %24 = linalg.generic {indexing_maps = [#map, #map4], iterator_types = ["parallel", "parallel", "reduction"]} ins(%4 : tensor<1x17x64xf32>) outs(%23 : tensor<1x17x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = arith.addf %in, %out : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x1xf32>
    %25 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%24 : tensor<1x17x1xf32>) outs(%21 : tensor<1x17x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = arith.divf %in, %cst_33 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x1xf32>
    %26 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%22 : tensor<1x17x1xf32>) outs(%21 : tensor<1x17x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = arith.truncf %cst_27 : f64 to f32
      %125 = arith.addf %in, %124 : f32
      linalg.yield %125 : f32
    } -> tensor<1x17x1xf32>
    %27 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%26 : tensor<1x17x1xf32>) outs(%21 : tensor<1x17x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = math.rsqrt %in : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x1xf32>
    %28 = linalg.generic {indexing_maps = [#map, #map4, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%4, %25 : tensor<1x17x64xf32>, tensor<1x17x1xf32>) outs(%3 : tensor<1x17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.subf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x64xf32>
    %29 = linalg.generic {indexing_maps = [#map, #map4, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%28, %27 : tensor<1x17x64xf32>, tensor<1x17x1xf32>) outs(%3 : tensor<1x17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.mulf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x64xf32>
    %30 = linalg.generic {indexing_maps = [#map, #map5, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%29, %cst_26 : tensor<1x17x64xf32>, tensor<64xf32>) outs(%3 : tensor<1x17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.mulf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x64xf32>
    %31 = linalg.generic {indexing_maps = [#map, #map5, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%30, %cst_25 : tensor<1x17x64xf32>, tensor<64xf32>) outs(%3 : tensor<1x17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.addf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x64xf32>
    %collapsed_36 = tensor.collapse_shape %31 [[0, 1], [2]] : tensor<1x17x64xf32> into tensor<17x64xf32>
    %32 = tensor.empty() : tensor<64x64xf32>
    %transposed_37 = linalg.transpose ins(%cst_24 : tensor<64x64xf32>) outs(%32 : tensor<64x64xf32>) permutation = [1, 0] 
    %33 = tensor.empty() : tensor<17x64xf32>
    %34 = linalg.fill ins(%cst : f32) outs(%33 : tensor<17x64xf32>) -> tensor<17x64xf32>
    %35 = linalg.matmul ins(%collapsed_36, %transposed_37 : tensor<17x64xf32>, tensor<64x64xf32>) outs(%34 : tensor<17x64xf32>) -> tensor<17x64xf32>
    %36 = linalg.generic {indexing_maps = [#map6, #map7], iterator_types = ["parallel", "parallel"]} ins(%cst_23 : tensor<64xf32>) outs(%33 : tensor<17x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<17x64xf32>
    %37 = linalg.generic {indexing_maps = [#map7, #map7, #map7], iterator_types = ["parallel", "parallel"]} ins(%35, %36 : tensor<17x64xf32>, tensor<17x64xf32>) outs(%33 : tensor<17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.addf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<17x64xf32>
    %expanded_38 = tensor.expand_shape %37 [[0, 1], [2, 3]] output_shape [1, 17, 2, 32] : tensor<17x64xf32> into tensor<1x17x2x32xf32>
    %38 = tensor.empty() : tensor<1x2x17x32xf32>
    %transposed_39 = linalg.transpose ins(%expanded_38 : tensor<1x17x2x32xf32>) outs(%38 : tensor<1x2x17x32xf32>) permutation = [0, 2, 1, 3] 
    %transposed_40 = linalg.transpose ins(%cst_22 : tensor<64x64xf32>) outs(%32 : tensor<64x64xf32>) permutation = [1, 0] 
    %39 = linalg.matmul ins(%collapsed_36, %transposed_40 : tensor<17x64xf32>, tensor<64x64xf32>) outs(%34 : tensor<17x64xf32>) -> tensor<17x64xf32>
    %40 = linalg.generic {indexing_maps = [#map6, #map7], iterator_types = ["parallel", "parallel"]} ins(%cst_21 : tensor<64xf32>) outs(%33 : tensor<17x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<17x64xf32>
    %41 = linalg.generic {indexing_maps = [#map7, #map7, #map7], iterator_types = ["parallel", "parallel"]} ins(%39, %40 : tensor<17x64xf32>, tensor<17x64xf32>) outs(%33 : tensor<17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.addf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<17x64xf32>
    %expanded_41 = tensor.expand_shape %41 [[0, 1], [2, 3]] output_shape [1, 17, 2, 32] : tensor<17x64xf32> into tensor<1x17x2x32xf32>
    %transposed_42 = linalg.transpose ins(%cst_20 : tensor<64x64xf32>) outs(%32 : tensor<64x64xf32>) permutation = [1, 0] 
    %42 = linalg.matmul ins(%collapsed_36, %transposed_42 : tensor<17x64xf32>, tensor<64x64xf32>) outs(%34 : tensor<17x64xf32>) -> tensor<17x64xf32>
    %43 = linalg.generic {indexing_maps = [#map6, #map7], iterator_types = ["parallel", "parallel"]} ins(%cst_19 : tensor<64xf32>) outs(%33 : tensor<17x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<17x64xf32>
    %44 = linalg.generic {indexing_maps = [#map7, #map7, #map7], iterator_types = ["parallel", "parallel"]} ins(%42, %43 : tensor<17x64xf32>, tensor<17x64xf32>) outs(%33 : tensor<17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.addf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<17x64xf32>
    %expanded_43 = tensor.expand_shape %44 [[0, 1], [2, 3]] output_shape [1, 17, 2, 32] : tensor<17x64xf32> into tensor<1x17x2x32xf32>
    %transposed_44 = linalg.transpose ins(%expanded_43 : tensor<1x17x2x32xf32>) outs(%38 : tensor<1x2x17x32xf32>) permutation = [0, 2, 1, 3] 
    %45 = tensor.empty() : tensor<1x2x32x17xf32>
    %transposed_45 = linalg.transpose ins(%expanded_41 : tensor<1x17x2x32xf32>) outs(%45 : tensor<1x2x32x17xf32>) permutation = [0, 2, 3, 1] 
    %collapsed_46 = tensor.collapse_shape %transposed_39 [[0, 1], [2], [3]] : tensor<1x2x17x32xf32> into tensor<2x17x32xf32>
    %collapsed_47 = tensor.collapse_shape %transposed_45 [[0, 1], [2], [3]] : tensor<1x2x32x17xf32> into tensor<2x32x17xf32>
    %46 = tensor.empty() : tensor<2x17x17xf32>
    %47 = linalg.fill ins(%cst : f32) outs(%46 : tensor<2x17x17xf32>) -> tensor<2x17x17xf32>
    %48 = linalg.batch_matmul ins(%collapsed_46, %collapsed_47 : tensor<2x17x32xf32>, tensor<2x32x17xf32>) outs(%47 : tensor<2x17x17xf32>) -> tensor<2x17x17xf32>
    %expanded_48 = tensor.expand_shape %48 [[0, 1], [2], [3]] output_shape [1, 2, 17, 17] : tensor<2x17x17xf32> into tensor<1x2x17x17xf32>
    %49 = tensor.empty() : tensor<1x2x17x17xf32>
    %50 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_48 : tensor<1x2x17x17xf32>) outs(%49 : tensor<1x2x17x17xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = arith.truncf %cst_18 : f64 to f32
      %125 = arith.mulf %in, %124 : f32
      linalg.yield %125 : f32
    } -> tensor<1x2x17x17xf32>
    %51 = tensor.empty() : tensor<1x1x17x17xf32>
    %52 = linalg.generic {indexing_maps = [#map2, #map8, #map8, #map2], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%10, %cst_4, %cst_5 : tensor<1x1x17x17xi1>, tensor<f32>, tensor<f32>) outs(%51 : tensor<1x1x17x17xf32>) {
    ^bb0(%in: i1, %in_65: f32, %in_66: f32, %out: f32):
      %124 = arith.select %in, %in_65, %in_66 : f32
      linalg.yield %124 : f32
    } -> tensor<1x1x17x17xf32>
    %53 = linalg.generic {indexing_maps = [#map2, #map9, #map2], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%50, %52 : tensor<1x2x17x17xf32>, tensor<1x1x17x17xf32>) outs(%49 : tensor<1x2x17x17xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.addf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x2x17x17xf32>
    %54 = tensor.empty() : tensor<1x2x17xi64>
    %55 = linalg.fill ins(%c0_i64 : i64) outs(%54 : tensor<1x2x17xi64>) -> tensor<1x2x17xi64>
    %56 = tensor.empty() : tensor<1x2x17xf32>
    %57 = linalg.fill ins(%cst_1 : f32) outs(%56 : tensor<1x2x17xf32>) -> tensor<1x2x17xf32>
    %58:2 = linalg.generic {indexing_maps = [#map2, #map3, #map3], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%53 : tensor<1x2x17x17xf32>) outs(%57, %55 : tensor<1x2x17xf32>, tensor<1x2x17xi64>) {
    ^bb0(%in: f32, %out: f32, %out_65: i64):
      %124 = linalg.index 3 : index
      %125 = arith.index_cast %124 : index to i64
      %126 = arith.maximumf %in, %out : f32
      %127 = arith.cmpf ogt, %in, %out : f32
      %128 = arith.select %127, %125, %out_65 : i64
      linalg.yield %126, %128 : f32, i64
    } -> (tensor<1x2x17xf32>, tensor<1x2x17xi64>)
    %expanded_49 = tensor.expand_shape %58#0 [[0], [1], [2, 3]] output_shape [1, 2, 17, 1] : tensor<1x2x17xf32> into tensor<1x2x17x1xf32>
    %59 = linalg.generic {indexing_maps = [#map2, #map10, #map2], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%53, %expanded_49 : tensor<1x2x17x17xf32>, tensor<1x2x17x1xf32>) outs(%49 : tensor<1x2x17x17xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.subf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x2x17x17xf32>
    %60 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%59 : tensor<1x2x17x17xf32>) outs(%49 : tensor<1x2x17x17xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = math.exp %in : f32
      linalg.yield %124 : f32
    } -> tensor<1x2x17x17xf32>
    %61 = tensor.empty() : tensor<1x2x17x1xf32>
    %62 = linalg.fill ins(%cst : f32) outs(%61 : tensor<1x2x17x1xf32>) -> tensor<1x2x17x1xf32>
    %63 = linalg.generic {indexing_maps = [#map2, #map10], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%60 : tensor<1x2x17x17xf32>) outs(%62 : tensor<1x2x17x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = arith.addf %in, %out : f32
      linalg.yield %124 : f32
    } -> tensor<1x2x17x1xf32>
    %64 = linalg.generic {indexing_maps = [#map2, #map10, #map2], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%60, %63 : tensor<1x2x17x17xf32>, tensor<1x2x17x1xf32>) outs(%49 : tensor<1x2x17x17xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.divf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x2x17x17xf32>
    %collapsed_50 = tensor.collapse_shape %64 [[0, 1], [2], [3]] : tensor<1x2x17x17xf32> into tensor<2x17x17xf32>
    %collapsed_51 = tensor.collapse_shape %transposed_44 [[0, 1], [2], [3]] : tensor<1x2x17x32xf32> into tensor<2x17x32xf32>
    %65 = tensor.empty() : tensor<2x17x32xf32>
    %66 = linalg.fill ins(%cst : f32) outs(%65 : tensor<2x17x32xf32>) -> tensor<2x17x32xf32>
    %67 = linalg.batch_matmul ins(%collapsed_50, %collapsed_51 : tensor<2x17x17xf32>, tensor<2x17x32xf32>) outs(%66 : tensor<2x17x32xf32>) -> tensor<2x17x32xf32>
    %expanded_52 = tensor.expand_shape %67 [[0, 1], [2], [3]] output_shape [1, 2, 17, 32] : tensor<2x17x32xf32> into tensor<1x2x17x32xf32>
    %68 = tensor.empty() : tensor<1x17x2x32xf32>
    %transposed_53 = linalg.transpose ins(%expanded_52 : tensor<1x2x17x32xf32>) outs(%68 : tensor<1x17x2x32xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_54 = tensor.collapse_shape %transposed_53 [[0, 1], [2, 3]] : tensor<1x17x2x32xf32> into tensor<17x64xf32>
    %transposed_55 = linalg.transpose ins(%cst_17 : tensor<64x64xf32>) outs(%32 : tensor<64x64xf32>) permutation = [1, 0] 
    %69 = linalg.matmul ins(%collapsed_54, %transposed_55 : tensor<17x64xf32>, tensor<64x64xf32>) outs(%34 : tensor<17x64xf32>) -> tensor<17x64xf32>
    %70 = linalg.generic {indexing_maps = [#map6, #map7], iterator_types = ["parallel", "parallel"]} ins(%cst_16 : tensor<64xf32>) outs(%33 : tensor<17x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<17x64xf32>
    %71 = linalg.generic {indexing_maps = [#map7, #map7, #map7], iterator_types = ["parallel", "parallel"]} ins(%69, %70 : tensor<17x64xf32>, tensor<17x64xf32>) outs(%33 : tensor<17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.addf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<17x64xf32>
    %expanded_56 = tensor.expand_shape %71 [[0, 1], [2]] output_shape [1, 17, 64] : tensor<17x64xf32> into tensor<1x17x64xf32>
    %72 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_56, %4 : tensor<1x17x64xf32>, tensor<1x17x64xf32>) outs(%3 : tensor<1x17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.addf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x64xf32>
    %73 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%72 : tensor<1x17x64xf32>) outs(%11 : tensor<1x17x64xf64>) {
    ^bb0(%in: f32, %out: f64):
      %124 = arith.extf %in : f32 to f64
      linalg.yield %124 : f64
    } -> tensor<1x17x64xf64>
    %74 = linalg.generic {indexing_maps = [#map, #map4], iterator_types = ["parallel", "parallel", "reduction"]} ins(%73 : tensor<1x17x64xf64>) outs(%14 : tensor<1x17x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %124 = arith.addf %in, %out : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x1xf64>
    %75 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%74 : tensor<1x17x1xf64>) outs(%13 : tensor<1x17x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %124 = arith.divf %in, %cst_32 : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x1xf64>
    %76 = linalg.generic {indexing_maps = [#map, #map4, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%73, %75 : tensor<1x17x64xf64>, tensor<1x17x1xf64>) outs(%11 : tensor<1x17x64xf64>) {
    ^bb0(%in: f64, %in_65: f64, %out: f64):
      %124 = arith.subf %in, %in_65 : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x64xf64>
    %77 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%76, %76 : tensor<1x17x64xf64>, tensor<1x17x64xf64>) outs(%11 : tensor<1x17x64xf64>) {
    ^bb0(%in: f64, %in_65: f64, %out: f64):
      %124 = arith.mulf %in, %in_65 : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x64xf64>
    %78 = linalg.generic {indexing_maps = [#map, #map4], iterator_types = ["parallel", "parallel", "reduction"]} ins(%77 : tensor<1x17x64xf64>) outs(%14 : tensor<1x17x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %124 = arith.addf %in, %out : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x1xf64>
    %79 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%78 : tensor<1x17x1xf64>) outs(%13 : tensor<1x17x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %124 = arith.divf %in, %cst_32 : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x1xf64>
    %80 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%79 : tensor<1x17x1xf64>) outs(%21 : tensor<1x17x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %124 = arith.truncf %in : f64 to f32
      linalg.yield %124 : f32
    } -> tensor<1x17x1xf32>
    %81 = linalg.generic {indexing_maps = [#map, #map4], iterator_types = ["parallel", "parallel", "reduction"]} ins(%72 : tensor<1x17x64xf32>) outs(%23 : tensor<1x17x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = arith.addf %in, %out : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x1xf32>
    %82 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%81 : tensor<1x17x1xf32>) outs(%21 : tensor<1x17x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = arith.divf %in, %cst_33 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x1xf32>
    %83 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%80 : tensor<1x17x1xf32>) outs(%21 : tensor<1x17x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = arith.truncf %cst_27 : f64 to f32
      %125 = arith.addf %in, %124 : f32
      linalg.yield %125 : f32
    } -> tensor<1x17x1xf32>
    %84 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%83 : tensor<1x17x1xf32>) outs(%21 : tensor<1x17x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = math.rsqrt %in : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x1xf32>
    %85 = linalg.generic {indexing_maps = [#map, #map4, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%72, %82 : tensor<1x17x64xf32>, tensor<1x17x1xf32>) outs(%3 : tensor<1x17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.subf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x64xf32>
    %86 = linalg.generic {indexing_maps = [#map, #map4, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%85, %84 : tensor<1x17x64xf32>, tensor<1x17x1xf32>) outs(%3 : tensor<1x17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.mulf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x64xf32>
    %87 = linalg.generic {indexing_maps = [#map, #map5, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%86, %cst_15 : tensor<1x17x64xf32>, tensor<64xf32>) outs(%3 : tensor<1x17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.mulf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x64xf32>
    %88 = linalg.generic {indexing_maps = [#map, #map5, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%87, %cst_14 : tensor<1x17x64xf32>, tensor<64xf32>) outs(%3 : tensor<1x17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.addf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x64xf32>
    %collapsed_57 = tensor.collapse_shape %88 [[0, 1], [2]] : tensor<1x17x64xf32> into tensor<17x64xf32>
    %89 = tensor.empty() : tensor<64x128xf32>
    %transposed_58 = linalg.transpose ins(%cst_13 : tensor<128x64xf32>) outs(%89 : tensor<64x128xf32>) permutation = [1, 0] 
    %90 = tensor.empty() : tensor<17x128xf32>
    %91 = linalg.fill ins(%cst : f32) outs(%90 : tensor<17x128xf32>) -> tensor<17x128xf32>
    %92 = linalg.matmul ins(%collapsed_57, %transposed_58 : tensor<17x64xf32>, tensor<64x128xf32>) outs(%91 : tensor<17x128xf32>) -> tensor<17x128xf32>
    %93 = linalg.generic {indexing_maps = [#map6, #map7], iterator_types = ["parallel", "parallel"]} ins(%cst_12 : tensor<128xf32>) outs(%90 : tensor<17x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<17x128xf32>
    %94 = linalg.generic {indexing_maps = [#map7, #map7, #map7], iterator_types = ["parallel", "parallel"]} ins(%92, %93 : tensor<17x128xf32>, tensor<17x128xf32>) outs(%90 : tensor<17x128xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.addf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<17x128xf32>
    %expanded_59 = tensor.expand_shape %94 [[0, 1], [2]] output_shape [1, 17, 128] : tensor<17x128xf32> into tensor<1x17x128xf32>
    %95 = tensor.empty() : tensor<1x17x128xf32>
    %96 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_59 : tensor<1x17x128xf32>) outs(%95 : tensor<1x17x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = arith.divf %in, %cst_34 : f32
      %125 = math.erf %124 : f32
      %126 = arith.addf %125, %cst_2 : f32
      %127 = arith.mulf %126, %cst_3 : f32
      %128 = arith.mulf %in, %127 : f32
      linalg.yield %128 : f32
    } -> tensor<1x17x128xf32>
    %collapsed_60 = tensor.collapse_shape %96 [[0, 1], [2]] : tensor<1x17x128xf32> into tensor<17x128xf32>
    %97 = tensor.empty() : tensor<128x64xf32>
    %transposed_61 = linalg.transpose ins(%cst_11 : tensor<64x128xf32>) outs(%97 : tensor<128x64xf32>) permutation = [1, 0] 
    %98 = linalg.matmul ins(%collapsed_60, %transposed_61 : tensor<17x128xf32>, tensor<128x64xf32>) outs(%34 : tensor<17x64xf32>) -> tensor<17x64xf32>
    %99 = linalg.generic {indexing_maps = [#map6, #map7], iterator_types = ["parallel", "parallel"]} ins(%cst_10 : tensor<64xf32>) outs(%33 : tensor<17x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<17x64xf32>
    %100 = linalg.generic {indexing_maps = [#map7, #map7, #map7], iterator_types = ["parallel", "parallel"]} ins(%98, %99 : tensor<17x64xf32>, tensor<17x64xf32>) outs(%33 : tensor<17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.addf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<17x64xf32>
    %expanded_62 = tensor.expand_shape %100 [[0, 1], [2]] output_shape [1, 17, 64] : tensor<17x64xf32> into tensor<1x17x64xf32>
    %101 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_62, %72 : tensor<1x17x64xf32>, tensor<1x17x64xf32>) outs(%3 : tensor<1x17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.addf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x64xf32>
    %102 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%101 : tensor<1x17x64xf32>) outs(%11 : tensor<1x17x64xf64>) {
    ^bb0(%in: f32, %out: f64):
      %124 = arith.extf %in : f32 to f64
      linalg.yield %124 : f64
    } -> tensor<1x17x64xf64>
    %103 = linalg.generic {indexing_maps = [#map, #map4], iterator_types = ["parallel", "parallel", "reduction"]} ins(%102 : tensor<1x17x64xf64>) outs(%14 : tensor<1x17x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %124 = arith.addf %in, %out : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x1xf64>
    %104 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%103 : tensor<1x17x1xf64>) outs(%13 : tensor<1x17x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %124 = arith.divf %in, %cst_32 : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x1xf64>
    %105 = linalg.generic {indexing_maps = [#map, #map4, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%102, %104 : tensor<1x17x64xf64>, tensor<1x17x1xf64>) outs(%11 : tensor<1x17x64xf64>) {
    ^bb0(%in: f64, %in_65: f64, %out: f64):
      %124 = arith.subf %in, %in_65 : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x64xf64>
    %106 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%105, %105 : tensor<1x17x64xf64>, tensor<1x17x64xf64>) outs(%11 : tensor<1x17x64xf64>) {
    ^bb0(%in: f64, %in_65: f64, %out: f64):
      %124 = arith.mulf %in, %in_65 : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x64xf64>
    %107 = linalg.generic {indexing_maps = [#map, #map4], iterator_types = ["parallel", "parallel", "reduction"]} ins(%106 : tensor<1x17x64xf64>) outs(%14 : tensor<1x17x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %124 = arith.addf %in, %out : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x1xf64>
    %108 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%107 : tensor<1x17x1xf64>) outs(%13 : tensor<1x17x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %124 = arith.divf %in, %cst_32 : f64
      linalg.yield %124 : f64
    } -> tensor<1x17x1xf64>
    %109 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%108 : tensor<1x17x1xf64>) outs(%21 : tensor<1x17x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %124 = arith.truncf %in : f64 to f32
      linalg.yield %124 : f32
    } -> tensor<1x17x1xf32>
    %110 = linalg.generic {indexing_maps = [#map, #map4], iterator_types = ["parallel", "parallel", "reduction"]} ins(%101 : tensor<1x17x64xf32>) outs(%23 : tensor<1x17x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = arith.addf %in, %out : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x1xf32>
    %111 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%110 : tensor<1x17x1xf32>) outs(%21 : tensor<1x17x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = arith.divf %in, %cst_33 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x1xf32>
    %112 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%109 : tensor<1x17x1xf32>) outs(%21 : tensor<1x17x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = arith.truncf %cst_27 : f64 to f32
      %125 = arith.addf %in, %124 : f32
      linalg.yield %125 : f32
    } -> tensor<1x17x1xf32>
    %113 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%112 : tensor<1x17x1xf32>) outs(%21 : tensor<1x17x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %124 = math.rsqrt %in : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x1xf32>
    %114 = linalg.generic {indexing_maps = [#map, #map4, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%101, %111 : tensor<1x17x64xf32>, tensor<1x17x1xf32>) outs(%3 : tensor<1x17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.subf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x64xf32>
    %115 = linalg.generic {indexing_maps = [#map, #map4, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%114, %113 : tensor<1x17x64xf32>, tensor<1x17x1xf32>) outs(%3 : tensor<1x17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.mulf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x64xf32>
    %116 = linalg.generic {indexing_maps = [#map, #map5, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%115, %cst_9 : tensor<1x17x64xf32>, tensor<64xf32>) outs(%3 : tensor<1x17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.mulf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x64xf32>
    %117 = linalg.generic {indexing_maps = [#map, #map5, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%116, %cst_8 : tensor<1x17x64xf32>, tensor<64xf32>) outs(%3 : tensor<1x17x64xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.addf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x17x64xf32>
    %extracted_slice = tensor.extract_slice %117[0, 0, 0] [1, 1, 64] [1, 1, 1] : tensor<1x17x64xf32> to tensor<1x1x64xf32>
    %collapsed_63 = tensor.collapse_shape %extracted_slice [[0, 1], [2]] : tensor<1x1x64xf32> into tensor<1x64xf32>
    %118 = tensor.empty() : tensor<64x2xf32>
    %transposed_64 = linalg.transpose ins(%cst_7 : tensor<2x64xf32>) outs(%118 : tensor<64x2xf32>) permutation = [1, 0] 
    %119 = tensor.empty() : tensor<1x2xf32>
    %120 = linalg.fill ins(%cst : f32) outs(%119 : tensor<1x2xf32>) -> tensor<1x2xf32>
    %121 = linalg.matmul ins(%collapsed_63, %transposed_64 : tensor<1x64xf32>, tensor<64x2xf32>) outs(%120 : tensor<1x2xf32>) -> tensor<1x2xf32>
    %122 = linalg.generic {indexing_maps = [#map6, #map7], iterator_types = ["parallel", "parallel"]} ins(%cst_6 : tensor<2xf32>) outs(%119 : tensor<1x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x2xf32>
    %123 = linalg.generic {indexing_maps = [#map7, #map7, #map7], iterator_types = ["parallel", "parallel"]} ins(%121, %122 : tensor<1x2xf32>, tensor<1x2xf32>) outs(%119 : tensor<1x2xf32>) {
    ^bb0(%in: f32, %in_65: f32, %out: f32):
      %124 = arith.addf %in, %in_65 : f32
      linalg.yield %124 : f32
    } -> tensor<1x2xf32>
    return %123 : tensor<1x2xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_2_torch.float32: "0x040000000000000000000000"
    }
  }
#-}
