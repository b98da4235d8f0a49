#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d1, 0, 0)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d1, d2, d3)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, 0)>
#map5 = affine_map<(d0, d1) -> (d1)>
#map6 = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @main(%arg0: tensor<1x3x32x32xf32>) -> tensor<1x10xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0xFF800000 : f32
    %cst_1 = arith.constant dense_resource<torch_tensor_10_torch.float32> : tensor<10xf32>
    %cst_2 = arith.constant dense_resource<torch_tensor_10_64_torch.float32> : tensor<10x64xf32>
    %cst_3 = arith.constant dense_resource<torch_tensor_64_torch.float32_15> : tensor<64xf32>
    %cst_4 = arith.constant dense_resource<torch_tensor_64_torch.float32_14> : tensor<64xf32>
    %cst_5 = arith.constant dense_resource<torch_tensor_64_torch.float32_13> : tensor<64xf32>
    %cst_6 = arith.constant dense_resource<torch_tensor_64_torch.float32_12> : tensor<64xf32>
    %cst_7 = arith.constant dense_resource<torch_tensor_64_32_1_1_torch.float32> : tensor<64x32x1x1xf32>
    %cst_8 = arith.constant dense_resource<torch_tensor_64_torch.float32_11> : tensor<64xf32>
    %cst_9 = arith.constant dense_resource<torch_tensor_64_torch.float32_10> : tensor<64xf32>
    %cst_10 = arith.constant dense_resource<torch_tensor_64_torch.float32_9> : tensor<64xf32>
    %cst_11 = arith.constant dense_resource<torch_tensor_64_torch.float32_8> : tensor<64xf32>
    %cst_12 = arith.constant dense_resource<torch_tensor_64_64_3_3_torch.float32> : tensor<64x64x3x3xf32>
    %cst_13 = arith.constant dense_resource<torch_tensor_64_torch.float32_7> : tensor<64xf32>
    %cst_14 = arith.constant dense_resource<torch_tensor_64_torch.float32_6> : tensor<64xf32>
    %cst_15 = arith.constant dense_resource<torch_tensor_64_torch.float32_5> : tensor<64xf32>
    %cst_16 = arith.constant dense_resource<torch_tensor_64_torch.float32_4> : tensor<64xf32>
    %cst_17 = arith.constant dense_resource<torch_tensor_64_32_3_3_torch.float32> : tensor<64x32x3x3xf32>
    %cst_18 = arith.constant dense_resource<torch_tensor_32_torch.float32_11> : tensor<32xf32>
    %cst_19 = arith.constant dense_resource<torch_tensor_32_torch.float32_10> : tensor<32xf32>
    %cst_20 = arith.constant dense_resource<torch_tensor_32_torch.float32_9> : tensor<32xf32>
    %cst_21 = arith.constant dense_resource<torch_tensor_32_torch.float32_8> : tensor<32xf32>
    %cst_22 = arith.constant dense_resource<torch_tensor_32_16_1_1_torch.float32> : tensor<32x16x1x1xf32>
    %cst_23 = arith.constant dense_resource<torch_tensor_32_torch.float32_7> : tensor<32xf32>
    %cst_24 = arith.constant dense_resource<torch_tensor_32_torch.float32_6> : tensor<32xf32>
    %cst_25 = arith.constant dense_resource<torch_tensor_32_torch.float32_5> : tensor<32xf32>
    %cst_26 = arith.constant dense_resource<torch_tensor_32_torch.float32_4> : tensor<32xf32>
    %cst_27 = arith.constant dense_resource<torch_tensor_32_32_3_3_torch.float32> : tensor<32x32x3x3xf32>
    %cst_28 = arith.constant dense_resource<torch_tensor_32_torch.float32_3> : tensor<32xf32>
    %cst_29 = arith.constant dense_resource<torch_tensor_32_torch.float32_2> : tensor<32xf32>
    %cst_30 = arith.constant dense_resource<torch_tensor_32_torch.float32_1> : tensor<32xf32>
    %cst_31 = arith.constant dense_resource<torch_tensor_32_torch.float32> : tensor<32xf32>
    %cst_32 = arith.constant dense_resource<torch_tensor_32_16_3_3_torch.float32> : tensor<32x16x3x3xf32>
    %cst_33 = arith.constant dense_resource<torch_tensor_16_torch.float32_11> : tensor<16xf32>
    %cst_34 = arith.constant dense_resource<torch_tensor_16_torch.float32_10> : tensor<16xf32>
    %cst_35 = arith.constant dense_resource<torch_tensor_16_torch.float32_9> : tensor<16xf32>
    %cst_36 = arith.constant dense_resource<torch_tensor_16_torch.float32_8> : tensor<16xf32>
    %cst_37 = arith.constant dense_resource<torch_tensor_16_8_1_1_torch.float32> : tensor<16x8x1x1xf32>
    %cst_38 = arith.constant dense_resource<torch_tensor_16_torch.float32_7> : tensor<16xf32>
    %cst_39 = arith.constant dense_resource<torch_tensor_16_torch.float32_6> : tensor<16xf32>
    %cst_40 = arith.constant dense_resource<torch_tensor_16_torch.float32_5> : tensor<16xf32>
    %cst_41 = arith.constant dense_resource<torch_tensor_16_torch.float32_4> : tensor<16xf32>
    %cst_42 = arith.constant dense_resource<torch_tensor_16_16_3_3_torch.float32> : tensor<16x16x3x3xf32>
    %cst_43 = arith.constant dense_resource<torch_tensor_16_torch.float32_3> : tensor<16xf32>
    %cst_44 = arith.constant dense_resource<torch_tensor_16_torch.float32_2> : tensor<16xf32>
    %cst_45 = arith.constant dense_resource<torch_tensor_16_torch.float32_1> : tensor<16xf32>
    %cst_46 = arith.constant dense_resource<torch_tensor_16_torch.float32> : tensor<16xf32>
    %cst_47 = arith.constant dense_resource<torch_tensor_16_8_3_3_torch.float32> : tensor<16x8x3x3xf32>
    %cst_48 = arith.constant dense_resource<torch_tensor_8_torch.float32_11> : tensor<8xf32>
    %cst_49 = arith.constant dense_resource<torch_tensor_8_torch.float32_10> : tensor<8xf32>
    %cst_50 = arith.constant dense_resource<torch_tensor_8_torch.float32_9> : tensor<8xf32>
    %cst_51 = arith.constant dense_resource<torch_tensor_8_torch.float32_8> : tensor<8xf32>
    %cst_52 = arith.constant dense_resource<torch_tensor_8_64_1_1_torch.float32> : tensor<8x64x1x1xf32>
    %cst_53 = arith.constant dense_resource<torch_tensor_8_torch.float32_7> : tensor<8xf32>
    %cst_54 = arith.constant dense_resource<torch_tensor_8_torch.float32_6> : tensor<8xf32>
    %cst_55 = arith.constant dense_resource<torch_tensor_8_torch.float32_5> : tensor<8xf32>
    %cst_56 = arith.constant dense_resource<torch_tensor_8_torch.float32_4> : tensor<8xf32>
    %cst_57 = arith.constant dense_resource<torch_tensor_8_8_3_3_torch.float32> : tensor<8x8x3x3xf32>
    %cst_58 = arith.constant dense_resource<torch_tensor_8_torch.float32_3> : tensor<8xf32>
    %cst_59 = arith.constant dense_resource<torch_tensor_8_torch.float32_2> : tensor<8xf32>
    %cst_60 = arith.constant dense_resource<torch_tensor_8_torch.float32_1> : tensor<8xf32>
    %cst_61 = arith.constant dense_resource<torch_tensor_8_torch.float32> : tensor<8xf32>
    %cst_62 = arith.constant dense_resource<torch_tensor_8_64_3_3_torch.float32> : tensor<8x64x3x3xf32>
    %cst_63 = arith.constant dense_resource<torch_tensor_64_torch.float32_3> : tensor<64xf32>
    %cst_64 = arith.constant dense_resource<torch_tensor_64_torch.float32_2> : tensor<64xf32>
    %cst_65 = arith.constant 1.000000e-05 : f64
    %cst_66 = arith.constant dense_resource<torch_tensor_64_torch.float32_1> : tensor<64xf32>
    %cst_67 = arith.constant dense_resource<torch_tensor_64_torch.float32> : tensor<64xf32>
    %cst_68 = arith.constant dense_resource<torch_tensor_64_3_7_7_torch.float32> : tensor<64x3x7x7xf32>
    %padded = tensor.pad %arg0 low[0, 0, 3, 3] high[0, 0, 3, 3] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x3x32x32xf32> to tensor<1x3x38x38xf32>
    %0 = tensor.empty() : tensor<1x64x16x16xf32>
    %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<1x64x16x16xf32>) -> tensor<1x64x16x16xf32>
    %2 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded, %cst_68 : tensor<1x3x38x38xf32>, tensor<64x3x7x7xf32>) outs(%1 : tensor<1x64x16x16xf32>) -> tensor<1x64x16x16xf32>
    %3 = tensor.empty() : tensor<64xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_66 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_65 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<64xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%4 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<64xf32>
    %expanded = tensor.expand_shape %cst_67 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %expanded_69 = tensor.expand_shape %5 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %6 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%2, %expanded : tensor<1x64x16x16xf32>, tensor<64x1x1xf32>) outs(%0 : tensor<1x64x16x16xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.subf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x16x16xf32>
    %7 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%6, %expanded_69 : tensor<1x64x16x16xf32>, tensor<64x1x1xf32>) outs(%0 : tensor<1x64x16x16xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x16x16xf32>
    %expanded_70 = tensor.expand_shape %cst_64 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %8 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%7, %expanded_70 : tensor<1x64x16x16xf32>, tensor<64x1x1xf32>) outs(%0 : tensor<1x64x16x16xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x16x16xf32>
    %expanded_71 = tensor.expand_shape %cst_63 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %9 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%8, %expanded_71 : tensor<1x64x16x16xf32>, tensor<64x1x1xf32>) outs(%0 : tensor<1x64x16x16xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x16x16xf32>
    %10 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%9 : tensor<1x64x16x16xf32>) outs(%0 : tensor<1x64x16x16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.cmpf ugt, %in, %cst : f32
      %130 = arith.select %129, %in, %cst : f32
      linalg.yield %130 : f32
    } -> tensor<1x64x16x16xf32>
    %padded_72 = tensor.pad %10 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst_0 : f32
    } : tensor<1x64x16x16xf32> to tensor<1x64x18x18xf32>
    %11 = tensor.empty() : tensor<1x64x8x8xf32>
    %12 = linalg.fill ins(%cst_0 : f32) outs(%11 : tensor<1x64x8x8xf32>) -> tensor<1x64x8x8xf32>
    %13 = tensor.empty() : tensor<3x3xf32>
    %14 = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_72, %13 : tensor<1x64x18x18xf32>, tensor<3x3xf32>) outs(%12 : tensor<1x64x8x8xf32>) -> tensor<1x64x8x8xf32>
    %padded_73 = tensor.pad %14 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x64x8x8xf32> to tensor<1x64x10x10xf32>
    %15 = tensor.empty() : tensor<1x8x8x8xf32>
    %16 = linalg.fill ins(%cst : f32) outs(%15 : tensor<1x8x8x8xf32>) -> tensor<1x8x8x8xf32>
    %17 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_73, %cst_62 : tensor<1x64x10x10xf32>, tensor<8x64x3x3xf32>) outs(%16 : tensor<1x8x8x8xf32>) -> tensor<1x8x8x8xf32>
    %18 = tensor.empty() : tensor<8xf32>
    %19 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_60 : tensor<8xf32>) outs(%18 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_65 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<8xf32>
    %20 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%19 : tensor<8xf32>) outs(%18 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<8xf32>
    %expanded_74 = tensor.expand_shape %cst_61 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %expanded_75 = tensor.expand_shape %20 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %21 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%17, %expanded_74 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.subf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x8x8x8xf32>
    %22 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%21, %expanded_75 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x8x8x8xf32>
    %expanded_76 = tensor.expand_shape %cst_59 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %23 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%22, %expanded_76 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x8x8x8xf32>
    %expanded_77 = tensor.expand_shape %cst_58 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %24 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%23, %expanded_77 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x8x8x8xf32>
    %25 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%24 : tensor<1x8x8x8xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.cmpf ugt, %in, %cst : f32
      %130 = arith.select %129, %in, %cst : f32
      linalg.yield %130 : f32
    } -> tensor<1x8x8x8xf32>
    %padded_78 = tensor.pad %25 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x8x8x8xf32> to tensor<1x8x10x10xf32>
    %26 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_78, %cst_57 : tensor<1x8x10x10xf32>, tensor<8x8x3x3xf32>) outs(%16 : tensor<1x8x8x8xf32>) -> tensor<1x8x8x8xf32>
    %27 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_55 : tensor<8xf32>) outs(%18 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_65 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<8xf32>
    %28 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%27 : tensor<8xf32>) outs(%18 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<8xf32>
    %expanded_79 = tensor.expand_shape %cst_56 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %expanded_80 = tensor.expand_shape %28 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %29 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%26, %expanded_79 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.subf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x8x8x8xf32>
    %30 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%29, %expanded_80 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x8x8x8xf32>
    %expanded_81 = tensor.expand_shape %cst_54 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %31 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%30, %expanded_81 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x8x8x8xf32>
    %expanded_82 = tensor.expand_shape %cst_53 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %32 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%31, %expanded_82 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x8x8x8xf32>
    %33 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%14, %cst_52 : tensor<1x64x8x8xf32>, tensor<8x64x1x1xf32>) outs(%16 : tensor<1x8x8x8xf32>) -> tensor<1x8x8x8xf32>
    %34 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_50 : tensor<8xf32>) outs(%18 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_65 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<8xf32>
    %35 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%34 : tensor<8xf32>) outs(%18 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<8xf32>
    %expanded_83 = tensor.expand_shape %cst_51 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %expanded_84 = tensor.expand_shape %35 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %36 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%33, %expanded_83 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.subf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x8x8x8xf32>
    %37 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%36, %expanded_84 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x8x8x8xf32>
    %expanded_85 = tensor.expand_shape %cst_49 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %38 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%37, %expanded_85 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x8x8x8xf32>
    %expanded_86 = tensor.expand_shape %cst_48 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %39 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%38, %expanded_86 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x8x8x8xf32>
    %40 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%32, %39 : tensor<1x8x8x8xf32>, tensor<1x8x8x8xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x8x8x8xf32>
    %41 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%40 : tensor<1x8x8x8xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.cmpf ugt, %in, %cst : f32
      %130 = arith.select %129, %in, %cst : f32
      linalg.yield %130 : f32
    } -> tensor<1x8x8x8xf32>
    %padded_87 = tensor.pad %41 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x8x8x8xf32> to tensor<1x8x10x10xf32>
    %42 = tensor.empty() : tensor<1x16x4x4xf32>
    %43 = linalg.fill ins(%cst : f32) outs(%42 : tensor<1x16x4x4xf32>) -> tensor<1x16x4x4xf32>
    %44 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_87, %cst_47 : tensor<1x8x10x10xf32>, tensor<16x8x3x3xf32>) outs(%43 : tensor<1x16x4x4xf32>) -> tensor<1x16x4x4xf32>
    %45 = tensor.empty() : tensor<16xf32>
    %46 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_45 : tensor<16xf32>) outs(%45 : tensor<16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_65 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<16xf32>
    %47 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%46 : tensor<16xf32>) outs(%45 : tensor<16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<16xf32>
    %expanded_88 = tensor.expand_shape %cst_46 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %expanded_89 = tensor.expand_shape %47 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %48 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%44, %expanded_88 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%42 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.subf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x16x4x4xf32>
    %49 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%48, %expanded_89 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%42 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x16x4x4xf32>
    %expanded_90 = tensor.expand_shape %cst_44 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %50 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%49, %expanded_90 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%42 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x16x4x4xf32>
    %expanded_91 = tensor.expand_shape %cst_43 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %51 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%50, %expanded_91 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%42 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x16x4x4xf32>
    %52 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%51 : tensor<1x16x4x4xf32>) outs(%42 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.cmpf ugt, %in, %cst : f32
      %130 = arith.select %129, %in, %cst : f32
      linalg.yield %130 : f32
    } -> tensor<1x16x4x4xf32>
    %padded_92 = tensor.pad %52 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x16x4x4xf32> to tensor<1x16x6x6xf32>
    %53 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_92, %cst_42 : tensor<1x16x6x6xf32>, tensor<16x16x3x3xf32>) outs(%43 : tensor<1x16x4x4xf32>) -> tensor<1x16x4x4xf32>
    %54 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_40 : tensor<16xf32>) outs(%45 : tensor<16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_65 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<16xf32>
    %55 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%54 : tensor<16xf32>) outs(%45 : tensor<16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<16xf32>
    %expanded_93 = tensor.expand_shape %cst_41 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %expanded_94 = tensor.expand_shape %55 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %56 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%53, %expanded_93 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%42 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.subf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x16x4x4xf32>
    %57 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%56, %expanded_94 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%42 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x16x4x4xf32>
    %expanded_95 = tensor.expand_shape %cst_39 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %58 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%57, %expanded_95 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%42 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x16x4x4xf32>
    %expanded_96 = tensor.expand_shape %cst_38 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %59 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%58, %expanded_96 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%42 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x16x4x4xf32>
    %60 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%41, %cst_37 : tensor<1x8x8x8xf32>, tensor<16x8x1x1xf32>) outs(%43 : tensor<1x16x4x4xf32>) -> tensor<1x16x4x4xf32>
    %61 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_35 : tensor<16xf32>) outs(%45 : tensor<16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_65 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<16xf32>
    %62 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%61 : tensor<16xf32>) outs(%45 : tensor<16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<16xf32>
    %expanded_97 = tensor.expand_shape %cst_36 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %expanded_98 = tensor.expand_shape %62 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %63 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%60, %expanded_97 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%42 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.subf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x16x4x4xf32>
    %64 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%63, %expanded_98 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%42 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x16x4x4xf32>
    %expanded_99 = tensor.expand_shape %cst_34 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %65 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%64, %expanded_99 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%42 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x16x4x4xf32>
    %expanded_100 = tensor.expand_shape %cst_33 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %66 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%65, %expanded_100 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%42 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x16x4x4xf32>
    %67 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%59, %66 : tensor<1x16x4x4xf32>, tensor<1x16x4x4xf32>) outs(%42 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x16x4x4xf32>
    %68 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%67 : tensor<1x16x4x4xf32>) outs(%42 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.cmpf ugt, %in, %cst : f32
      %130 = arith.select %129, %in, %cst : f32
      linalg.yield %130 : f32
    } -> tensor<1x16x4x4xf32>
    %padded_101 = tensor.pad %68 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x16x4x4xf32> to tensor<1x16x6x6xf32>
    %69 = tensor.empty() : tensor<1x32x2x2xf32>
    %70 = linalg.fill ins(%cst : f32) outs(%69 : tensor<1x32x2x2xf32>) -> tensor<1x32x2x2xf32>
    %71 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_101, %cst_32 : tensor<1x16x6x6xf32>, tensor<32x16x3x3xf32>) outs(%70 : tensor<1x32x2x2xf32>) -> tensor<1x32x2x2xf32>
    %72 = tensor.empty() : tensor<32xf32>
    %73 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_30 : tensor<32xf32>) outs(%72 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_65 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<32xf32>
    %74 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%73 : tensor<32xf32>) outs(%72 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<32xf32>
    %expanded_102 = tensor.expand_shape %cst_31 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %expanded_103 = tensor.expand_shape %74 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %75 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%71, %expanded_102 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%69 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.subf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x32x2x2xf32>
    %76 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%75, %expanded_103 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%69 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x32x2x2xf32>
    %expanded_104 = tensor.expand_shape %cst_29 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %77 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%76, %expanded_104 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%69 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x32x2x2xf32>
    %expanded_105 = tensor.expand_shape %cst_28 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %78 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%77, %expanded_105 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%69 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x32x2x2xf32>
    %79 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%78 : tensor<1x32x2x2xf32>) outs(%69 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.cmpf ugt, %in, %cst : f32
      %130 = arith.select %129, %in, %cst : f32
      linalg.yield %130 : f32
    } -> tensor<1x32x2x2xf32>
    %padded_106 = tensor.pad %79 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x32x2x2xf32> to tensor<1x32x4x4xf32>
    %80 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_106, %cst_27 : tensor<1x32x4x4xf32>, tensor<32x32x3x3xf32>) outs(%70 : tensor<1x32x2x2xf32>) -> tensor<1x32x2x2xf32>
    %81 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_25 : tensor<32xf32>) outs(%72 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_65 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<32xf32>
    %82 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%81 : tensor<32xf32>) outs(%72 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<32xf32>
    %expanded_107 = tensor.expand_shape %cst_26 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %expanded_108 = tensor.expand_shape %82 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %83 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%80, %expanded_107 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%69 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.subf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x32x2x2xf32>
    %84 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%83, %expanded_108 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%69 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x32x2x2xf32>
    %expanded_109 = tensor.expand_shape %cst_24 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %85 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%84, %expanded_109 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%69 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x32x2x2xf32>
    %expanded_110 = tensor.expand_shape %cst_23 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %86 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%85, %expanded_110 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%69 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x32x2x2xf32>
    %87 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%68, %cst_22 : tensor<1x16x4x4xf32>, tensor<32x16x1x1xf32>) outs(%70 : tensor<1x32x2x2xf32>) -> tensor<1x32x2x2xf32>
    %88 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_20 : tensor<32xf32>) outs(%72 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_65 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<32xf32>
    %89 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%88 : tensor<32xf32>) outs(%72 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<32xf32>
    %expanded_111 = tensor.expand_shape %cst_21 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %expanded_112 = tensor.expand_shape %89 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %90 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%87, %expanded_111 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%69 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.subf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x32x2x2xf32>
    %91 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%90, %expanded_112 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%69 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x32x2x2xf32>
    %expanded_113 = tensor.expand_shape %cst_19 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %92 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%91, %expanded_113 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%69 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x32x2x2xf32>
    %expanded_114 = tensor.expand_shape %cst_18 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %93 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%92, %expanded_114 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%69 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x32x2x2xf32>
    %94 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%86, %93 : tensor<1x32x2x2xf32>, tensor<1x32x2x2xf32>) outs(%69 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x32x2x2xf32>
    %95 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%94 : tensor<1x32x2x2xf32>) outs(%69 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.cmpf ugt, %in, %cst : f32
      %130 = arith.select %129, %in, %cst : f32
      linalg.yield %130 : f32
    } -> tensor<1x32x2x2xf32>
    %padded_115 = tensor.pad %95 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x32x2x2xf32> to tensor<1x32x4x4xf32>
    %96 = tensor.empty() : tensor<1x64x1x1xf32>
    %97 = linalg.fill ins(%cst : f32) outs(%96 : tensor<1x64x1x1xf32>) -> tensor<1x64x1x1xf32>
    %98 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_115, %cst_17 : tensor<1x32x4x4xf32>, tensor<64x32x3x3xf32>) outs(%97 : tensor<1x64x1x1xf32>) -> tensor<1x64x1x1xf32>
    %99 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_15 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_65 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<64xf32>
    %100 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%99 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<64xf32>
    %expanded_116 = tensor.expand_shape %cst_16 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %expanded_117 = tensor.expand_shape %100 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %101 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%98, %expanded_116 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%96 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.subf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x1x1xf32>
    %102 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%101, %expanded_117 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%96 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x1x1xf32>
    %expanded_118 = tensor.expand_shape %cst_14 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %103 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%102, %expanded_118 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%96 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x1x1xf32>
    %expanded_119 = tensor.expand_shape %cst_13 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %104 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%103, %expanded_119 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%96 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x1x1xf32>
    %105 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%104 : tensor<1x64x1x1xf32>) outs(%96 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.cmpf ugt, %in, %cst : f32
      %130 = arith.select %129, %in, %cst : f32
      linalg.yield %130 : f32
    } -> tensor<1x64x1x1xf32>
    %padded_120 = tensor.pad %105 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x64x1x1xf32> to tensor<1x64x3x3xf32>
    %106 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_120, %cst_12 : tensor<1x64x3x3xf32>, tensor<64x64x3x3xf32>) outs(%97 : tensor<1x64x1x1xf32>) -> tensor<1x64x1x1xf32>
    %107 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_10 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_65 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<64xf32>
    %108 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%107 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<64xf32>
    %expanded_121 = tensor.expand_shape %cst_11 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %expanded_122 = tensor.expand_shape %108 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %109 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%106, %expanded_121 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%96 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.subf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x1x1xf32>
    %110 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%109, %expanded_122 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%96 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x1x1xf32>
    %expanded_123 = tensor.expand_shape %cst_9 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %111 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%110, %expanded_123 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%96 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x1x1xf32>
    %expanded_124 = tensor.expand_shape %cst_8 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %112 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%111, %expanded_124 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%96 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x1x1xf32>
    %113 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%95, %cst_7 : tensor<1x32x2x2xf32>, tensor<64x32x1x1xf32>) outs(%97 : tensor<1x64x1x1xf32>) -> tensor<1x64x1x1xf32>
    %114 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_5 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_65 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<64xf32>
    %115 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%114 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<64xf32>
    %expanded_125 = tensor.expand_shape %cst_6 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %expanded_126 = tensor.expand_shape %115 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %116 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%113, %expanded_125 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%96 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.subf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x1x1xf32>
    %117 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%116, %expanded_126 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%96 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x1x1xf32>
    %expanded_127 = tensor.expand_shape %cst_4 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %118 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%117, %expanded_127 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%96 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.mulf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x1x1xf32>
    %expanded_128 = tensor.expand_shape %cst_3 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %119 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%118, %expanded_128 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%96 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x1x1xf32>
    %120 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%112, %119 : tensor<1x64x1x1xf32>, tensor<1x64x1x1xf32>) outs(%96 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x1x1xf32>
    %121 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%120 : tensor<1x64x1x1xf32>) outs(%96 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.cmpf ugt, %in, %cst : f32
      %130 = arith.select %129, %in, %cst : f32
      linalg.yield %130 : f32
    } -> tensor<1x64x1x1xf32>
    %122 = linalg.generic {indexing_maps = [#map1, #map4], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%121 : tensor<1x64x1x1xf32>) outs(%97 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.addf %in, %out : f32
      linalg.yield %129 : f32
    } -> tensor<1x64x1x1xf32>
    %collapsed = tensor.collapse_shape %122 [[0], [1, 2, 3]] : tensor<1x64x1x1xf32> into tensor<1x64xf32>
    %123 = tensor.empty() : tensor<64x10xf32>
    %transposed = linalg.transpose ins(%cst_2 : tensor<10x64xf32>) outs(%123 : tensor<64x10xf32>) permutation = [1, 0] 
    %124 = tensor.empty() : tensor<1x10xf32>
    %125 = linalg.fill ins(%cst : f32) outs(%124 : tensor<1x10xf32>) -> tensor<1x10xf32>
    %126 = linalg.matmul ins(%collapsed, %transposed : tensor<1x64xf32>, tensor<64x10xf32>) outs(%125 : tensor<1x10xf32>) -> tensor<1x10xf32>
    %127 = linalg.generic {indexing_maps = [#map5, #map6], iterator_types = ["parallel", "parallel"]} ins(%cst_1 : tensor<10xf32>) outs(%124 : tensor<1x10xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x10xf32>
    %128 = linalg.generic {indexing_maps = [#map6, #map6, #map6], iterator_types = ["parallel", "parallel"]} ins(%126, %127 : tensor<1x10xf32>, tensor<1x10xf32>) outs(%124 : tensor<1x10xf32>) {
    ^bb0(%in: f32, %in_129: f32, %out: f32):
      %129 = arith.addf %in, %in_129 : f32
      linalg.yield %129 : f32
    } -> tensor<1x10xf32>
    return %128 : tensor<1x10xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_10_torch.float32: "0x04000000FC41BB3DE8B41BBD34A513BD9CEA6A3D5A32C43D4AADBD3D883CEA3CDC9A88BD5656D53DFC76473D",
      torch_tensor_16_torch.float32_11: "0x0400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_16_torch.float32_10: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_16_torch.float32_9: "0x04000000CD39063F6216F93E3119083F457A393EAAD86A3E4C296E3E47D2F83E9640513EC5D7AF3EE0228D3E6DDFC53E6E4DE43E6CD5153F4758663F50DA8C3E2AB3CF3E",
      torch_tensor_16_torch.float32_8: "0x04000000EA520A3E7EBE673F1624083FA76B80BE2FAFB43E377CCBBBFEE8423FFC0A30BF499FE33EBB3BC0BE8B32DDBC8C65083F8EC44E3F0D093ABEBEAFEE3EFF63FB3C",
      torch_tensor_16_torch.float32_7: "0x0400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_16_torch.float32_6: "0x0400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_16_torch.float32_5: "0x0400000063E5463FBC4C0D3F11BBF33E4F05ED3E0358413F8B95143F579C053F6B840F3F0178C73E292B233F2D03273F6402033FE624113F2CCF153FD1211B3F0F4E2B3F",
      torch_tensor_16_torch.float32_4: "0x04000000ADC01FBD71659BBD08CC213F5F190B3FE48177BEA0CD4DBF76C3B6BEF2A883BE612E6D3D6AED16BEB2E595BE143558BF10B49EBEC8478A3D562C6D3E3E4EFCBE",
      torch_tensor_16_torch.float32_3: "0x0400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_16_torch.float32_2: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_16_torch.float32_1: "0x0400000018DE833EB1BA973E6A7FA73E6152C13EE573953ED340943E0482973EFD08CB3E0CBD973E20C4693EF8198B3E23ABA33E9620A13EBE85BA3E07AD9F3ECC35A23E",
      torch_tensor_16_torch.float32: "0x040000006C48CEBD9FC4D4BEB3708A3DA9D6A83DB86291BE9B09C1BDFD74F63EC569A0BD68B4003F7CCED23E08E89F3E430E9DBC2371FF3E1BD78DBD67EE96BE7B82053E",
      torch_tensor_8_torch.float32_11: "0x040000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_8_torch.float32_10: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_8_torch.float32_9: "0x040000003519B940C19BB040B304B740B392CA4096F1B840B563FD40E986B640E62ABE40",
      torch_tensor_8_torch.float32_8: "0x04000000A931A7C0F6B87FC03EDF50409D171040FF99D5BF92D2AAC0EEF5C13E4787DF40",
      torch_tensor_8_torch.float32_7: "0x040000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_8_torch.float32_6: "0x040000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_8_torch.float32_5: "0x04000000B707973EA090EA3EAA5F263F33A75B3F9884203F301F2D3F04519B3F80E2013F",
      torch_tensor_8_torch.float32_4: "0x04000000F99790BE558EB8BEBD79223F8D323B3EEC9D8F3F36EAE23E252217BFB46E5BBE",
      torch_tensor_8_torch.float32_3: "0x040000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_8_torch.float32_2: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_8_torch.float32_1: "0x040000003A3FC740525E3941ACE3D441AB07C54010D9DE40D7D31F419A1E6441B967E140",
      torch_tensor_8_torch.float32: "0x04000000F47D0EBE088A98BF0C2328C163FF60402D6AD43E62E2D240A8469EC07B685240"
    }
  }
#-}
