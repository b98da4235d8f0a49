#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d1, 0, 0)>
#map3 = affine_map<(d0, d1, d2, d3) -> ()>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, 0)>
#map5 = affine_map<(d0, d1) -> (d1)>
#map6 = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @main(%arg0: tensor<1x3x32x32xf32>) -> tensor<1x1000xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant dense<6.000000e+00> : tensor<f32>
    %cst_1 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_2 = arith.constant dense_resource<torch_tensor_1000_torch.float32> : tensor<1000xf32>
    %cst_3 = arith.constant dense_resource<torch_tensor_1000_1280_torch.float32> : tensor<1000x1280xf32>
    %cst_4 = arith.constant dense_resource<torch_tensor_1280_torch.float32_3> : tensor<1280xf32>
    %cst_5 = arith.constant dense_resource<torch_tensor_1280_torch.float32_2> : tensor<1280xf32>
    %cst_6 = arith.constant dense_resource<torch_tensor_1280_torch.float32_1> : tensor<1280xf32>
    %cst_7 = arith.constant dense_resource<torch_tensor_1280_torch.float32> : tensor<1280xf32>
    %cst_8 = arith.constant dense_resource<torch_tensor_1280_24_1_1_torch.float32> : tensor<1280x24x1x1xf32>
    %cst_9 = arith.constant dense_resource<torch_tensor_24_torch.float32_7> : tensor<24xf32>
    %cst_10 = arith.constant dense_resource<torch_tensor_24_torch.float32_6> : tensor<24xf32>
    %cst_11 = arith.constant dense_resource<torch_tensor_24_torch.float32_5> : tensor<24xf32>
    %cst_12 = arith.constant dense_resource<torch_tensor_24_torch.float32_4> : tensor<24xf32>
    %cst_13 = arith.constant dense_resource<torch_tensor_24_144_1_1_torch.float32> : tensor<24x144x1x1xf32>
    %cst_14 = arith.constant dense_resource<torch_tensor_144_torch.float32_7> : tensor<144xf32>
    %cst_15 = arith.constant dense_resource<torch_tensor_144_torch.float32_6> : tensor<144xf32>
    %cst_16 = arith.constant dense_resource<torch_tensor_144_torch.float32_5> : tensor<144xf32>
    %cst_17 = arith.constant dense_resource<torch_tensor_144_torch.float32_4> : tensor<144xf32>
    %cst_18 = arith.constant dense_resource<torch_tensor_144_1_3_3_torch.float32> : tensor<144x1x3x3xf32>
    %cst_19 = arith.constant dense_resource<torch_tensor_144_torch.float32_3> : tensor<144xf32>
    %cst_20 = arith.constant dense_resource<torch_tensor_144_torch.float32_2> : tensor<144xf32>
    %cst_21 = arith.constant dense_resource<torch_tensor_144_torch.float32_1> : tensor<144xf32>
    %cst_22 = arith.constant dense_resource<torch_tensor_144_torch.float32> : tensor<144xf32>
    %cst_23 = arith.constant dense_resource<torch_tensor_144_24_1_1_torch.float32> : tensor<144x24x1x1xf32>
    %cst_24 = arith.constant dense_resource<torch_tensor_24_torch.float32_3> : tensor<24xf32>
    %cst_25 = arith.constant dense_resource<torch_tensor_24_torch.float32_2> : tensor<24xf32>
    %cst_26 = arith.constant dense_resource<torch_tensor_24_torch.float32_1> : tensor<24xf32>
    %cst_27 = arith.constant dense_resource<torch_tensor_24_torch.float32> : tensor<24xf32>
    %cst_28 = arith.constant dense_resource<torch_tensor_24_96_1_1_torch.float32> : tensor<24x96x1x1xf32>
    %cst_29 = arith.constant dense_resource<torch_tensor_96_torch.float32_7> : tensor<96xf32>
    %cst_30 = arith.constant dense_resource<torch_tensor_96_torch.float32_6> : tensor<96xf32>
    %cst_31 = arith.constant dense_resource<torch_tensor_96_torch.float32_5> : tensor<96xf32>
    %cst_32 = arith.constant dense_resource<torch_tensor_96_torch.float32_4> : tensor<96xf32>
    %cst_33 = arith.constant dense_resource<torch_tensor_96_1_3_3_torch.float32> : tensor<96x1x3x3xf32>
    %cst_34 = arith.constant dense_resource<torch_tensor_96_torch.float32_3> : tensor<96xf32>
    %cst_35 = arith.constant dense_resource<torch_tensor_96_torch.float32_2> : tensor<96xf32>
    %cst_36 = arith.constant dense_resource<torch_tensor_96_torch.float32_1> : tensor<96xf32>
    %cst_37 = arith.constant dense_resource<torch_tensor_96_torch.float32> : tensor<96xf32>
    %cst_38 = arith.constant dense_resource<torch_tensor_96_16_1_1_torch.float32> : tensor<96x16x1x1xf32>
    %cst_39 = arith.constant dense_resource<torch_tensor_16_torch.float32_3> : tensor<16xf32>
    %cst_40 = arith.constant dense_resource<torch_tensor_16_torch.float32_2> : tensor<16xf32>
    %cst_41 = arith.constant dense_resource<torch_tensor_16_torch.float32_1> : tensor<16xf32>
    %cst_42 = arith.constant dense_resource<torch_tensor_16_torch.float32> : tensor<16xf32>
    %cst_43 = arith.constant dense_resource<torch_tensor_16_32_1_1_torch.float32> : tensor<16x32x1x1xf32>
    %cst_44 = arith.constant dense_resource<torch_tensor_32_torch.float32_7> : tensor<32xf32>
    %cst_45 = arith.constant dense_resource<torch_tensor_32_torch.float32_6> : tensor<32xf32>
    %cst_46 = arith.constant dense_resource<torch_tensor_32_torch.float32_5> : tensor<32xf32>
    %cst_47 = arith.constant dense_resource<torch_tensor_32_torch.float32_4> : tensor<32xf32>
    %cst_48 = arith.constant dense_resource<torch_tensor_32_1_3_3_torch.float32> : tensor<32x1x3x3xf32>
    %cst_49 = arith.constant dense_resource<torch_tensor_32_torch.float32_3> : tensor<32xf32>
    %cst_50 = arith.constant dense_resource<torch_tensor_32_torch.float32_2> : tensor<32xf32>
    %cst_51 = arith.constant 1.000000e-05 : f64
    %cst_52 = arith.constant dense_resource<torch_tensor_32_torch.float32_1> : tensor<32xf32>
    %cst_53 = arith.constant dense_resource<torch_tensor_32_torch.float32> : tensor<32xf32>
    %cst_54 = arith.constant dense_resource<torch_tensor_32_3_3_3_torch.float32> : tensor<32x3x3x3xf32>
    %cst_55 = arith.constant 6.400000e+01 : f32
    %padded = tensor.pad %arg0 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x3x32x32xf32> to tensor<1x3x34x34xf32>
    %0 = tensor.empty() : tensor<1x32x16x16xf32>
    %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<1x32x16x16xf32>) -> tensor<1x32x16x16xf32>
    %2 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded, %cst_54 : tensor<1x3x34x34xf32>, tensor<32x3x3x3xf32>) outs(%1 : tensor<1x32x16x16xf32>) -> tensor<1x32x16x16xf32>
    %3 = tensor.empty() : tensor<32xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_52 : tensor<32xf32>) outs(%3 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = arith.truncf %cst_51 : f64 to f32
      %116 = arith.addf %in, %115 : f32
      linalg.yield %116 : f32
    } -> tensor<32xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%4 : tensor<32xf32>) outs(%3 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = math.rsqrt %in : f32
      linalg.yield %115 : f32
    } -> tensor<32xf32>
    %expanded = tensor.expand_shape %cst_53 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %expanded_56 = tensor.expand_shape %5 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %6 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%2, %expanded : tensor<1x32x16x16xf32>, tensor<32x1x1xf32>) outs(%0 : tensor<1x32x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.subf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x32x16x16xf32>
    %7 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%6, %expanded_56 : tensor<1x32x16x16xf32>, tensor<32x1x1xf32>) outs(%0 : tensor<1x32x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x32x16x16xf32>
    %expanded_57 = tensor.expand_shape %cst_50 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %8 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%7, %expanded_57 : tensor<1x32x16x16xf32>, tensor<32x1x1xf32>) outs(%0 : tensor<1x32x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x32x16x16xf32>
    %expanded_58 = tensor.expand_shape %cst_49 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %9 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%8, %expanded_58 : tensor<1x32x16x16xf32>, tensor<32x1x1xf32>) outs(%0 : tensor<1x32x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.addf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x32x16x16xf32>
    %10 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%9, %cst_1 : tensor<1x32x16x16xf32>, tensor<f32>) outs(%0 : tensor<1x32x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.cmpf ogt, %in, %in_101 : f32
      %116 = arith.select %115, %in, %in_101 : f32
      linalg.yield %116 : f32
    } -> tensor<1x32x16x16xf32>
    %11 = linalg.generic {indexing_maps = [#map3, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_0, %10 : tensor<f32>, tensor<1x32x16x16xf32>) outs(%0 : tensor<1x32x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.cmpf olt, %in, %in_101 : f32
      %116 = arith.select %115, %in, %in_101 : f32
      linalg.yield %116 : f32
    } -> tensor<1x32x16x16xf32>
    %padded_59 = tensor.pad %11 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x32x16x16xf32> to tensor<1x32x18x18xf32>
    %collapsed = tensor.collapse_shape %cst_48 [[0, 1], [2], [3]] : tensor<32x1x3x3xf32> into tensor<32x3x3xf32>
    %12 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_59, %collapsed : tensor<1x32x18x18xf32>, tensor<32x3x3xf32>) outs(%1 : tensor<1x32x16x16xf32>) -> tensor<1x32x16x16xf32>
    %13 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_46 : tensor<32xf32>) outs(%3 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = arith.truncf %cst_51 : f64 to f32
      %116 = arith.addf %in, %115 : f32
      linalg.yield %116 : f32
    } -> tensor<32xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%13 : tensor<32xf32>) outs(%3 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = math.rsqrt %in : f32
      linalg.yield %115 : f32
    } -> tensor<32xf32>
    %expanded_60 = tensor.expand_shape %cst_47 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %expanded_61 = tensor.expand_shape %14 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %15 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%12, %expanded_60 : tensor<1x32x16x16xf32>, tensor<32x1x1xf32>) outs(%0 : tensor<1x32x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.subf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x32x16x16xf32>
    %16 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%15, %expanded_61 : tensor<1x32x16x16xf32>, tensor<32x1x1xf32>) outs(%0 : tensor<1x32x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x32x16x16xf32>
    %expanded_62 = tensor.expand_shape %cst_45 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %17 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%16, %expanded_62 : tensor<1x32x16x16xf32>, tensor<32x1x1xf32>) outs(%0 : tensor<1x32x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x32x16x16xf32>
    %expanded_63 = tensor.expand_shape %cst_44 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %18 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%17, %expanded_63 : tensor<1x32x16x16xf32>, tensor<32x1x1xf32>) outs(%0 : tensor<1x32x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.addf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x32x16x16xf32>
    %19 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%18, %cst_1 : tensor<1x32x16x16xf32>, tensor<f32>) outs(%0 : tensor<1x32x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.cmpf ogt, %in, %in_101 : f32
      %116 = arith.select %115, %in, %in_101 : f32
      linalg.yield %116 : f32
    } -> tensor<1x32x16x16xf32>
    %20 = linalg.generic {indexing_maps = [#map3, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_0, %19 : tensor<f32>, tensor<1x32x16x16xf32>) outs(%0 : tensor<1x32x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.cmpf olt, %in, %in_101 : f32
      %116 = arith.select %115, %in, %in_101 : f32
      linalg.yield %116 : f32
    } -> tensor<1x32x16x16xf32>
    %21 = tensor.empty() : tensor<1x16x16x16xf32>
    %22 = linalg.fill ins(%cst : f32) outs(%21 : tensor<1x16x16x16xf32>) -> tensor<1x16x16x16xf32>
    %23 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%20, %cst_43 : tensor<1x32x16x16xf32>, tensor<16x32x1x1xf32>) outs(%22 : tensor<1x16x16x16xf32>) -> tensor<1x16x16x16xf32>
    %24 = tensor.empty() : tensor<16xf32>
    %25 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_41 : tensor<16xf32>) outs(%24 : tensor<16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = arith.truncf %cst_51 : f64 to f32
      %116 = arith.addf %in, %115 : f32
      linalg.yield %116 : f32
    } -> tensor<16xf32>
    %26 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%25 : tensor<16xf32>) outs(%24 : tensor<16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = math.rsqrt %in : f32
      linalg.yield %115 : f32
    } -> tensor<16xf32>
    %expanded_64 = tensor.expand_shape %cst_42 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %expanded_65 = tensor.expand_shape %26 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %27 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%23, %expanded_64 : tensor<1x16x16x16xf32>, tensor<16x1x1xf32>) outs(%21 : tensor<1x16x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.subf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x16x16x16xf32>
    %28 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%27, %expanded_65 : tensor<1x16x16x16xf32>, tensor<16x1x1xf32>) outs(%21 : tensor<1x16x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x16x16x16xf32>
    %expanded_66 = tensor.expand_shape %cst_40 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %29 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%28, %expanded_66 : tensor<1x16x16x16xf32>, tensor<16x1x1xf32>) outs(%21 : tensor<1x16x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x16x16x16xf32>
    %expanded_67 = tensor.expand_shape %cst_39 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %30 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%29, %expanded_67 : tensor<1x16x16x16xf32>, tensor<16x1x1xf32>) outs(%21 : tensor<1x16x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.addf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x16x16x16xf32>
    %31 = tensor.empty() : tensor<1x96x16x16xf32>
    %32 = linalg.fill ins(%cst : f32) outs(%31 : tensor<1x96x16x16xf32>) -> tensor<1x96x16x16xf32>
    %33 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%30, %cst_38 : tensor<1x16x16x16xf32>, tensor<96x16x1x1xf32>) outs(%32 : tensor<1x96x16x16xf32>) -> tensor<1x96x16x16xf32>
    %34 = tensor.empty() : tensor<96xf32>
    %35 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_36 : tensor<96xf32>) outs(%34 : tensor<96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = arith.truncf %cst_51 : f64 to f32
      %116 = arith.addf %in, %115 : f32
      linalg.yield %116 : f32
    } -> tensor<96xf32>
    %36 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%35 : tensor<96xf32>) outs(%34 : tensor<96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = math.rsqrt %in : f32
      linalg.yield %115 : f32
    } -> tensor<96xf32>
    %expanded_68 = tensor.expand_shape %cst_37 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xf32> into tensor<96x1x1xf32>
    %expanded_69 = tensor.expand_shape %36 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xf32> into tensor<96x1x1xf32>
    %37 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%33, %expanded_68 : tensor<1x96x16x16xf32>, tensor<96x1x1xf32>) outs(%31 : tensor<1x96x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.subf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x96x16x16xf32>
    %38 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%37, %expanded_69 : tensor<1x96x16x16xf32>, tensor<96x1x1xf32>) outs(%31 : tensor<1x96x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x96x16x16xf32>
    %expanded_70 = tensor.expand_shape %cst_35 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xf32> into tensor<96x1x1xf32>
    %39 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%38, %expanded_70 : tensor<1x96x16x16xf32>, tensor<96x1x1xf32>) outs(%31 : tensor<1x96x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x96x16x16xf32>
    %expanded_71 = tensor.expand_shape %cst_34 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xf32> into tensor<96x1x1xf32>
    %40 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%39, %expanded_71 : tensor<1x96x16x16xf32>, tensor<96x1x1xf32>) outs(%31 : tensor<1x96x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.addf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x96x16x16xf32>
    %41 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%40, %cst_1 : tensor<1x96x16x16xf32>, tensor<f32>) outs(%31 : tensor<1x96x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.cmpf ogt, %in, %in_101 : f32
      %116 = arith.select %115, %in, %in_101 : f32
      linalg.yield %116 : f32
    } -> tensor<1x96x16x16xf32>
    %42 = linalg.generic {indexing_maps = [#map3, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_0, %41 : tensor<f32>, tensor<1x96x16x16xf32>) outs(%31 : tensor<1x96x16x16xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.cmpf olt, %in, %in_101 : f32
      %116 = arith.select %115, %in, %in_101 : f32
      linalg.yield %116 : f32
    } -> tensor<1x96x16x16xf32>
    %padded_72 = tensor.pad %42 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x96x16x16xf32> to tensor<1x96x18x18xf32>
    %43 = tensor.empty() : tensor<1x96x8x8xf32>
    %44 = linalg.fill ins(%cst : f32) outs(%43 : tensor<1x96x8x8xf32>) -> tensor<1x96x8x8xf32>
    %collapsed_73 = tensor.collapse_shape %cst_33 [[0, 1], [2], [3]] : tensor<96x1x3x3xf32> into tensor<96x3x3xf32>
    %45 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_72, %collapsed_73 : tensor<1x96x18x18xf32>, tensor<96x3x3xf32>) outs(%44 : tensor<1x96x8x8xf32>) -> tensor<1x96x8x8xf32>
    %46 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_31 : tensor<96xf32>) outs(%34 : tensor<96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = arith.truncf %cst_51 : f64 to f32
      %116 = arith.addf %in, %115 : f32
      linalg.yield %116 : f32
    } -> tensor<96xf32>
    %47 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%46 : tensor<96xf32>) outs(%34 : tensor<96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = math.rsqrt %in : f32
      linalg.yield %115 : f32
    } -> tensor<96xf32>
    %expanded_74 = tensor.expand_shape %cst_32 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xf32> into tensor<96x1x1xf32>
    %expanded_75 = tensor.expand_shape %47 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xf32> into tensor<96x1x1xf32>
    %48 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%45, %expanded_74 : tensor<1x96x8x8xf32>, tensor<96x1x1xf32>) outs(%43 : tensor<1x96x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.subf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x96x8x8xf32>
    %49 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%48, %expanded_75 : tensor<1x96x8x8xf32>, tensor<96x1x1xf32>) outs(%43 : tensor<1x96x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x96x8x8xf32>
    %expanded_76 = tensor.expand_shape %cst_30 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xf32> into tensor<96x1x1xf32>
    %50 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%49, %expanded_76 : tensor<1x96x8x8xf32>, tensor<96x1x1xf32>) outs(%43 : tensor<1x96x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x96x8x8xf32>
    %expanded_77 = tensor.expand_shape %cst_29 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xf32> into tensor<96x1x1xf32>
    %51 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%50, %expanded_77 : tensor<1x96x8x8xf32>, tensor<96x1x1xf32>) outs(%43 : tensor<1x96x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.addf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x96x8x8xf32>
    %52 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%51, %cst_1 : tensor<1x96x8x8xf32>, tensor<f32>) outs(%43 : tensor<1x96x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.cmpf ogt, %in, %in_101 : f32
      %116 = arith.select %115, %in, %in_101 : f32
      linalg.yield %116 : f32
    } -> tensor<1x96x8x8xf32>
    %53 = linalg.generic {indexing_maps = [#map3, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_0, %52 : tensor<f32>, tensor<1x96x8x8xf32>) outs(%43 : tensor<1x96x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.cmpf olt, %in, %in_101 : f32
      %116 = arith.select %115, %in, %in_101 : f32
      linalg.yield %116 : f32
    } -> tensor<1x96x8x8xf32>
    %54 = tensor.empty() : tensor<1x24x8x8xf32>
    %55 = linalg.fill ins(%cst : f32) outs(%54 : tensor<1x24x8x8xf32>) -> tensor<1x24x8x8xf32>
    %56 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%53, %cst_28 : tensor<1x96x8x8xf32>, tensor<24x96x1x1xf32>) outs(%55 : tensor<1x24x8x8xf32>) -> tensor<1x24x8x8xf32>
    %57 = tensor.empty() : tensor<24xf32>
    %58 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_26 : tensor<24xf32>) outs(%57 : tensor<24xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = arith.truncf %cst_51 : f64 to f32
      %116 = arith.addf %in, %115 : f32
      linalg.yield %116 : f32
    } -> tensor<24xf32>
    %59 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%58 : tensor<24xf32>) outs(%57 : tensor<24xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = math.rsqrt %in : f32
      linalg.yield %115 : f32
    } -> tensor<24xf32>
    %expanded_78 = tensor.expand_shape %cst_27 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xf32> into tensor<24x1x1xf32>
    %expanded_79 = tensor.expand_shape %59 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xf32> into tensor<24x1x1xf32>
    %60 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%56, %expanded_78 : tensor<1x24x8x8xf32>, tensor<24x1x1xf32>) outs(%54 : tensor<1x24x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.subf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x24x8x8xf32>
    %61 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%60, %expanded_79 : tensor<1x24x8x8xf32>, tensor<24x1x1xf32>) outs(%54 : tensor<1x24x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x24x8x8xf32>
    %expanded_80 = tensor.expand_shape %cst_25 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xf32> into tensor<24x1x1xf32>
    %62 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%61, %expanded_80 : tensor<1x24x8x8xf32>, tensor<24x1x1xf32>) outs(%54 : tensor<1x24x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x24x8x8xf32>
    %expanded_81 = tensor.expand_shape %cst_24 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xf32> into tensor<24x1x1xf32>
    %63 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%62, %expanded_81 : tensor<1x24x8x8xf32>, tensor<24x1x1xf32>) outs(%54 : tensor<1x24x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.addf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x24x8x8xf32>
    %64 = tensor.empty() : tensor<1x144x8x8xf32>
    %65 = linalg.fill ins(%cst : f32) outs(%64 : tensor<1x144x8x8xf32>) -> tensor<1x144x8x8xf32>
    %66 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%63, %cst_23 : tensor<1x24x8x8xf32>, tensor<144x24x1x1xf32>) outs(%65 : tensor<1x144x8x8xf32>) -> tensor<1x144x8x8xf32>
    %67 = tensor.empty() : tensor<144xf32>
    %68 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_21 : tensor<144xf32>) outs(%67 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = arith.truncf %cst_51 : f64 to f32
      %116 = arith.addf %in, %115 : f32
      linalg.yield %116 : f32
    } -> tensor<144xf32>
    %69 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%68 : tensor<144xf32>) outs(%67 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = math.rsqrt %in : f32
      linalg.yield %115 : f32
    } -> tensor<144xf32>
    %expanded_82 = tensor.expand_shape %cst_22 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %expanded_83 = tensor.expand_shape %69 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %70 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%66, %expanded_82 : tensor<1x144x8x8xf32>, tensor<144x1x1xf32>) outs(%64 : tensor<1x144x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.subf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x144x8x8xf32>
    %71 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%70, %expanded_83 : tensor<1x144x8x8xf32>, tensor<144x1x1xf32>) outs(%64 : tensor<1x144x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x144x8x8xf32>
    %expanded_84 = tensor.expand_shape %cst_20 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %72 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%71, %expanded_84 : tensor<1x144x8x8xf32>, tensor<144x1x1xf32>) outs(%64 : tensor<1x144x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x144x8x8xf32>
    %expanded_85 = tensor.expand_shape %cst_19 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %73 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%72, %expanded_85 : tensor<1x144x8x8xf32>, tensor<144x1x1xf32>) outs(%64 : tensor<1x144x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.addf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x144x8x8xf32>
    %74 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%73, %cst_1 : tensor<1x144x8x8xf32>, tensor<f32>) outs(%64 : tensor<1x144x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.cmpf ogt, %in, %in_101 : f32
      %116 = arith.select %115, %in, %in_101 : f32
      linalg.yield %116 : f32
    } -> tensor<1x144x8x8xf32>
    %75 = linalg.generic {indexing_maps = [#map3, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_0, %74 : tensor<f32>, tensor<1x144x8x8xf32>) outs(%64 : tensor<1x144x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.cmpf olt, %in, %in_101 : f32
      %116 = arith.select %115, %in, %in_101 : f32
      linalg.yield %116 : f32
    } -> tensor<1x144x8x8xf32>
    %padded_86 = tensor.pad %75 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x144x8x8xf32> to tensor<1x144x10x10xf32>
    %collapsed_87 = tensor.collapse_shape %cst_18 [[0, 1], [2], [3]] : tensor<144x1x3x3xf32> into tensor<144x3x3xf32>
    %76 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_86, %collapsed_87 : tensor<1x144x10x10xf32>, tensor<144x3x3xf32>) outs(%65 : tensor<1x144x8x8xf32>) -> tensor<1x144x8x8xf32>
    %77 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_16 : tensor<144xf32>) outs(%67 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = arith.truncf %cst_51 : f64 to f32
      %116 = arith.addf %in, %115 : f32
      linalg.yield %116 : f32
    } -> tensor<144xf32>
    %78 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%77 : tensor<144xf32>) outs(%67 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = math.rsqrt %in : f32
      linalg.yield %115 : f32
    } -> tensor<144xf32>
    %expanded_88 = tensor.expand_shape %cst_17 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %expanded_89 = tensor.expand_shape %78 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %79 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%76, %expanded_88 : tensor<1x144x8x8xf32>, tensor<144x1x1xf32>) outs(%64 : tensor<1x144x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.subf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x144x8x8xf32>
    %80 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%79, %expanded_89 : tensor<1x144x8x8xf32>, tensor<144x1x1xf32>) outs(%64 : tensor<1x144x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x144x8x8xf32>
    %expanded_90 = tensor.expand_shape %cst_15 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %81 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%80, %expanded_90 : tensor<1x144x8x8xf32>, tensor<144x1x1xf32>) outs(%64 : tensor<1x144x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x144x8x8xf32>
    %expanded_91 = tensor.expand_shape %cst_14 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %82 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%81, %expanded_91 : tensor<1x144x8x8xf32>, tensor<144x1x1xf32>) outs(%64 : tensor<1x144x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.addf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x144x8x8xf32>
    %83 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%82, %cst_1 : tensor<1x144x8x8xf32>, tensor<f32>) outs(%64 : tensor<1x144x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.cmpf ogt, %in, %in_101 : f32
      %116 = arith.select %115, %in, %in_101 : f32
      linalg.yield %116 : f32
    } -> tensor<1x144x8x8xf32>
    %84 = linalg.generic {indexing_maps = [#map3, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_0, %83 : tensor<f32>, tensor<1x144x8x8xf32>) outs(%64 : tensor<1x144x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.cmpf olt, %in, %in_101 : f32
      %116 = arith.select %115, %in, %in_101 : f32
      linalg.yield %116 : f32
    } -> tensor<1x144x8x8xf32>
    %85 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%84, %cst_13 : tensor<1x144x8x8xf32>, tensor<24x144x1x1xf32>) outs(%55 : tensor<1x24x8x8xf32>) -> tensor<1x24x8x8xf32>
    %86 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_11 : tensor<24xf32>) outs(%57 : tensor<24xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = arith.truncf %cst_51 : f64 to f32
      %116 = arith.addf %in, %115 : f32
      linalg.yield %116 : f32
    } -> tensor<24xf32>
    %87 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%86 : tensor<24xf32>) outs(%57 : tensor<24xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = math.rsqrt %in : f32
      linalg.yield %115 : f32
    } -> tensor<24xf32>
    %expanded_92 = tensor.expand_shape %cst_12 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xf32> into tensor<24x1x1xf32>
    %expanded_93 = tensor.expand_shape %87 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xf32> into tensor<24x1x1xf32>
    %88 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%85, %expanded_92 : tensor<1x24x8x8xf32>, tensor<24x1x1xf32>) outs(%54 : tensor<1x24x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.subf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x24x8x8xf32>
    %89 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%88, %expanded_93 : tensor<1x24x8x8xf32>, tensor<24x1x1xf32>) outs(%54 : tensor<1x24x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x24x8x8xf32>
    %expanded_94 = tensor.expand_shape %cst_10 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xf32> into tensor<24x1x1xf32>
    %90 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%89, %expanded_94 : tensor<1x24x8x8xf32>, tensor<24x1x1xf32>) outs(%54 : tensor<1x24x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x24x8x8xf32>
    %expanded_95 = tensor.expand_shape %cst_9 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xf32> into tensor<24x1x1xf32>
    %91 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%90, %expanded_95 : tensor<1x24x8x8xf32>, tensor<24x1x1xf32>) outs(%54 : tensor<1x24x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.addf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x24x8x8xf32>
    %92 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%63, %91 : tensor<1x24x8x8xf32>, tensor<1x24x8x8xf32>) outs(%54 : tensor<1x24x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.addf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x24x8x8xf32>
    %93 = tensor.empty() : tensor<1x1280x8x8xf32>
    %94 = linalg.fill ins(%cst : f32) outs(%93 : tensor<1x1280x8x8xf32>) -> tensor<1x1280x8x8xf32>
    %95 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%92, %cst_8 : tensor<1x24x8x8xf32>, tensor<1280x24x1x1xf32>) outs(%94 : tensor<1x1280x8x8xf32>) -> tensor<1x1280x8x8xf32>
    %96 = tensor.empty() : tensor<1280xf32>
    %97 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_6 : tensor<1280xf32>) outs(%96 : tensor<1280xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = arith.truncf %cst_51 : f64 to f32
      %116 = arith.addf %in, %115 : f32
      linalg.yield %116 : f32
    } -> tensor<1280xf32>
    %98 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%97 : tensor<1280xf32>) outs(%96 : tensor<1280xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = math.rsqrt %in : f32
      linalg.yield %115 : f32
    } -> tensor<1280xf32>
    %expanded_96 = tensor.expand_shape %cst_7 [[0, 1, 2]] output_shape [1280, 1, 1] : tensor<1280xf32> into tensor<1280x1x1xf32>
    %expanded_97 = tensor.expand_shape %98 [[0, 1, 2]] output_shape [1280, 1, 1] : tensor<1280xf32> into tensor<1280x1x1xf32>
    %99 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%95, %expanded_96 : tensor<1x1280x8x8xf32>, tensor<1280x1x1xf32>) outs(%93 : tensor<1x1280x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.subf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x1280x8x8xf32>
    %100 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%99, %expanded_97 : tensor<1x1280x8x8xf32>, tensor<1280x1x1xf32>) outs(%93 : tensor<1x1280x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x1280x8x8xf32>
    %expanded_98 = tensor.expand_shape %cst_5 [[0, 1, 2]] output_shape [1280, 1, 1] : tensor<1280xf32> into tensor<1280x1x1xf32>
    %101 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%100, %expanded_98 : tensor<1x1280x8x8xf32>, tensor<1280x1x1xf32>) outs(%93 : tensor<1x1280x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.mulf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x1280x8x8xf32>
    %expanded_99 = tensor.expand_shape %cst_4 [[0, 1, 2]] output_shape [1280, 1, 1] : tensor<1280xf32> into tensor<1280x1x1xf32>
    %102 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%101, %expanded_99 : tensor<1x1280x8x8xf32>, tensor<1280x1x1xf32>) outs(%93 : tensor<1x1280x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.addf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x1280x8x8xf32>
    %103 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%102, %cst_1 : tensor<1x1280x8x8xf32>, tensor<f32>) outs(%93 : tensor<1x1280x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.cmpf ogt, %in, %in_101 : f32
      %116 = arith.select %115, %in, %in_101 : f32
      linalg.yield %116 : f32
    } -> tensor<1x1280x8x8xf32>
    %104 = linalg.generic {indexing_maps = [#map3, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_0, %103 : tensor<f32>, tensor<1x1280x8x8xf32>) outs(%93 : tensor<1x1280x8x8xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.cmpf olt, %in, %in_101 : f32
      %116 = arith.select %115, %in, %in_101 : f32
      linalg.yield %116 : f32
    } -> tensor<1x1280x8x8xf32>
    %105 = tensor.empty() : tensor<1x1280x1x1xf32>
    %106 = linalg.fill ins(%cst : f32) outs(%105 : tensor<1x1280x1x1xf32>) -> tensor<1x1280x1x1xf32>
    %107 = linalg.generic {indexing_maps = [#map1, #map4], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%104 : tensor<1x1280x8x8xf32>) outs(%106 : tensor<1x1280x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = arith.addf %in, %out : f32
      linalg.yield %115 : f32
    } -> tensor<1x1280x1x1xf32>
    %108 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%107 : tensor<1x1280x1x1xf32>) outs(%105 : tensor<1x1280x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %115 = arith.divf %in, %cst_55 : f32
      linalg.yield %115 : f32
    } -> tensor<1x1280x1x1xf32>
    %collapsed_100 = tensor.collapse_shape %108 [[0], [1, 2, 3]] : tensor<1x1280x1x1xf32> into tensor<1x1280xf32>
    %109 = tensor.empty() : tensor<1280x1000xf32>
    %transposed = linalg.transpose ins(%cst_3 : tensor<1000x1280xf32>) outs(%109 : tensor<1280x1000xf32>) permutation = [1, 0] 
    %110 = tensor.empty() : tensor<1x1000xf32>
    %111 = linalg.fill ins(%cst : f32) outs(%110 : tensor<1x1000xf32>) -> tensor<1x1000xf32>
    %112 = linalg.matmul ins(%collapsed_100, %transposed : tensor<1x1280xf32>, tensor<1280x1000xf32>) outs(%111 : tensor<1x1000xf32>) -> tensor<1x1000xf32>
    %113 = linalg.generic {indexing_maps = [#map5, #map6], iterator_types = ["parallel", "parallel"]} ins(%cst_2 : tensor<1000xf32>) outs(%110 : tensor<1x1000xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x1000xf32>
    %114 = linalg.generic {indexing_maps = [#map6, #map6, #map6], iterator_types = ["parallel", "parallel"]} ins(%112, %113 : tensor<1x1000xf32>, tensor<1x1000xf32>) outs(%110 : tensor<1x1000xf32>) {
    ^bb0(%in: f32, %in_101: f32, %out: f32):
      %115 = arith.addf %in, %in_101 : f32
      linalg.yield %115 : f32
    } -> tensor<1x1000xf32>
    return %114 : tensor<1x1000xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_24_torch.float32_7: "0x04000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_24_torch.float32_6: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_24_torch.float32_5: "0x04000000B670B840B428924051F7C340D5679140B8E06A402904A0405AEAA140394EB640AEEE5B4030B0A44045E189407AF44740B56E7B4094C134403F329740AA0154400395A140794A8940B5C1734098085940DF3C5840CD317240E69E71407D2C6540",
      torch_tensor_24_torch.float32_4: "0x0400000097DFDD3F4DBD2F40BA3012406C7851405D996CBF4EFF853F15CF9A3FBD66C33F7000BF3E31702CBDF69F443F8C822FBF8C702240EC47283FE103CFBED07E5B3EF00B87BF5794973D65995C3F08DACBBE40E7DF3F00E8D93F02D300C059CED73E",
      torch_tensor_24_torch.float32_3: "0x04000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_24_torch.float32_2: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_24_torch.float32_1: "0x040000002C93114046EE1640736B404086AE294049C60440F21A4740FEC9174082C2FD3F49935740CA958640E13119402F5FF93F31CB4A40CC2B224096054A403E3F3D4041E91E40751E424040E61D40C9176D40F20AFC3F7DAD2340AFBF144034F62140",
      torch_tensor_24_torch.float32: "0x04000000468A7EBE14AD213F8120A0BFE7769EBF40FE9E3EF5680340E1FE243FEE649F3F4CC3AD3D75869B3F8A6BA73D4D538B3D1218A53F2C83943FEF558F3F7ACCF8BD48AA9A3D00AFA1BFE915833F6B74363EC5AC283F7FDD2E3F13EA3DBF5C85813E",
      torch_tensor_16_torch.float32_3: "0x0400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_16_torch.float32_2: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_16_torch.float32_1: "0x04000000AA10C93F45DA943F6F12A03FD6098D3F79B3D33FD9C1D73FD9E3883FCA54AC3FAAD08F3F02CBB73F1F7ECC3FF98DF13F48988A3F4BC5A03F5C15B83F71798A3F",
      torch_tensor_16_torch.float32: "0x04000000D56BA23F4C7F5FBF932115BF1AFF203F85FA533F2E7B8FBEEEA22DBFBFD7963E407C9B3FFD87B1BE1B00063F59DF57BF45FA403F6FC781BF18A4DD3F2882483F"
    }
  }
#-}
