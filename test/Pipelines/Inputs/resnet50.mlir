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
    %cst_2 = arith.constant dense_resource<torch_tensor_10_256_torch.float32> : tensor<10x256xf32>
    %cst_3 = arith.constant dense_resource<torch_tensor_256_torch.float32_7> : tensor<256xf32>
    %cst_4 = arith.constant dense_resource<torch_tensor_256_torch.float32_6> : tensor<256xf32>
    %cst_5 = arith.constant dense_resource<torch_tensor_256_torch.float32_5> : tensor<256xf32>
    %cst_6 = arith.constant dense_resource<torch_tensor_256_torch.float32_4> : tensor<256xf32>
    %cst_7 = arith.constant dense_resource<torch_tensor_256_128_1_1_torch.float32> : tensor<256x128x1x1xf32>
    %cst_8 = arith.constant dense_resource<torch_tensor_256_torch.float32_3> : tensor<256xf32>
    %cst_9 = arith.constant dense_resource<torch_tensor_256_torch.float32_2> : tensor<256xf32>
    %cst_10 = arith.constant dense_resource<torch_tensor_256_torch.float32_1> : tensor<256xf32>
    %cst_11 = arith.constant dense_resource<torch_tensor_256_torch.float32> : tensor<256xf32>
    %cst_12 = arith.constant dense_resource<torch_tensor_256_64_1_1_torch.float32> : tensor<256x64x1x1xf32>
    %cst_13 = arith.constant dense_resource<torch_tensor_64_torch.float32_19> : tensor<64xf32>
    %cst_14 = arith.constant dense_resource<torch_tensor_64_torch.float32_18> : tensor<64xf32>
    %cst_15 = arith.constant dense_resource<torch_tensor_64_torch.float32_17> : tensor<64xf32>
    %cst_16 = arith.constant dense_resource<torch_tensor_64_torch.float32_16> : tensor<64xf32>
    %cst_17 = arith.constant dense_resource<torch_tensor_64_64_3_3_torch.float32> : tensor<64x64x3x3xf32>
    %cst_18 = arith.constant dense_resource<torch_tensor_64_torch.float32_15> : tensor<64xf32>
    %cst_19 = arith.constant dense_resource<torch_tensor_64_torch.float32_14> : tensor<64xf32>
    %cst_20 = arith.constant dense_resource<torch_tensor_64_torch.float32_13> : tensor<64xf32>
    %cst_21 = arith.constant dense_resource<torch_tensor_64_torch.float32_12> : tensor<64xf32>
    %cst_22 = arith.constant dense_resource<torch_tensor_64_128_1_1_torch.float32> : tensor<64x128x1x1xf32>
    %cst_23 = arith.constant dense_resource<torch_tensor_128_torch.float32_7> : tensor<128xf32>
    %cst_24 = arith.constant dense_resource<torch_tensor_128_torch.float32_6> : tensor<128xf32>
    %cst_25 = arith.constant dense_resource<torch_tensor_128_torch.float32_5> : tensor<128xf32>
    %cst_26 = arith.constant dense_resource<torch_tensor_128_torch.float32_4> : tensor<128xf32>
    %cst_27 = arith.constant dense_resource<torch_tensor_128_64_1_1_torch.float32> : tensor<128x64x1x1xf32>
    %cst_28 = arith.constant dense_resource<torch_tensor_128_torch.float32_3> : tensor<128xf32>
    %cst_29 = arith.constant dense_resource<torch_tensor_128_torch.float32_2> : tensor<128xf32>
    %cst_30 = arith.constant dense_resource<torch_tensor_128_torch.float32_1> : tensor<128xf32>
    %cst_31 = arith.constant dense_resource<torch_tensor_128_torch.float32> : tensor<128xf32>
    %cst_32 = arith.constant dense_resource<torch_tensor_128_32_1_1_torch.float32> : tensor<128x32x1x1xf32>
    %cst_33 = arith.constant dense_resource<torch_tensor_32_torch.float32_15> : tensor<32xf32>
    %cst_34 = arith.constant dense_resource<torch_tensor_32_torch.float32_14> : tensor<32xf32>
    %cst_35 = arith.constant dense_resource<torch_tensor_32_torch.float32_13> : tensor<32xf32>
    %cst_36 = arith.constant dense_resource<torch_tensor_32_torch.float32_12> : tensor<32xf32>
    %cst_37 = arith.constant dense_resource<torch_tensor_32_32_3_3_torch.float32> : tensor<32x32x3x3xf32>
    %cst_38 = arith.constant dense_resource<torch_tensor_32_torch.float32_11> : tensor<32xf32>
    %cst_39 = arith.constant dense_resource<torch_tensor_32_torch.float32_10> : tensor<32xf32>
    %cst_40 = arith.constant dense_resource<torch_tensor_32_torch.float32_9> : tensor<32xf32>
    %cst_41 = arith.constant dense_resource<torch_tensor_32_torch.float32_8> : tensor<32xf32>
    %cst_42 = arith.constant dense_resource<torch_tensor_32_64_1_1_torch.float32_1> : tensor<32x64x1x1xf32>
    %cst_43 = arith.constant dense_resource<torch_tensor_64_torch.float32_11> : tensor<64xf32>
    %cst_44 = arith.constant dense_resource<torch_tensor_64_torch.float32_10> : tensor<64xf32>
    %cst_45 = arith.constant dense_resource<torch_tensor_64_torch.float32_9> : tensor<64xf32>
    %cst_46 = arith.constant dense_resource<torch_tensor_64_torch.float32_8> : tensor<64xf32>
    %cst_47 = arith.constant dense_resource<torch_tensor_64_32_1_1_torch.float32> : tensor<64x32x1x1xf32>
    %cst_48 = arith.constant dense_resource<torch_tensor_64_torch.float32_7> : tensor<64xf32>
    %cst_49 = arith.constant dense_resource<torch_tensor_64_torch.float32_6> : tensor<64xf32>
    %cst_50 = arith.constant dense_resource<torch_tensor_64_torch.float32_5> : tensor<64xf32>
    %cst_51 = arith.constant dense_resource<torch_tensor_64_torch.float32_4> : tensor<64xf32>
    %cst_52 = arith.constant dense_resource<torch_tensor_64_16_1_1_torch.float32> : tensor<64x16x1x1xf32>
    %cst_53 = arith.constant dense_resource<torch_tensor_16_torch.float32_7> : tensor<16xf32>
    %cst_54 = arith.constant dense_resource<torch_tensor_16_torch.float32_6> : tensor<16xf32>
    %cst_55 = arith.constant dense_resource<torch_tensor_16_torch.float32_5> : tensor<16xf32>
    %cst_56 = arith.constant dense_resource<torch_tensor_16_torch.float32_4> : tensor<16xf32>
    %cst_57 = arith.constant dense_resource<torch_tensor_16_16_3_3_torch.float32> : tensor<16x16x3x3xf32>
    %cst_58 = arith.constant dense_resource<torch_tensor_16_torch.float32_3> : tensor<16xf32>
    %cst_59 = arith.constant dense_resource<torch_tensor_16_torch.float32_2> : tensor<16xf32>
    %cst_60 = arith.constant dense_resource<torch_tensor_16_torch.float32_1> : tensor<16xf32>
    %cst_61 = arith.constant dense_resource<torch_tensor_16_torch.float32> : tensor<16xf32>
    %cst_62 = arith.constant dense_resource<torch_tensor_16_32_1_1_torch.float32> : tensor<16x32x1x1xf32>
    %cst_63 = arith.constant dense_resource<torch_tensor_32_torch.float32_7> : tensor<32xf32>
    %cst_64 = arith.constant dense_resource<torch_tensor_32_torch.float32_6> : tensor<32xf32>
    %cst_65 = arith.constant dense_resource<torch_tensor_32_torch.float32_5> : tensor<32xf32>
    %cst_66 = arith.constant dense_resource<torch_tensor_32_torch.float32_4> : tensor<32xf32>
    %cst_67 = arith.constant dense_resource<torch_tensor_32_64_1_1_torch.float32> : tensor<32x64x1x1xf32>
    %cst_68 = arith.constant dense_resource<torch_tensor_32_torch.float32_3> : tensor<32xf32>
    %cst_69 = arith.constant dense_resource<torch_tensor_32_torch.float32_2> : tensor<32xf32>
    %cst_70 = arith.constant dense_resource<torch_tensor_32_torch.float32_1> : tensor<32xf32>
    %cst_71 = arith.constant dense_resource<torch_tensor_32_torch.float32> : tensor<32xf32>
    %cst_72 = arith.constant dense_resource<torch_tensor_32_8_1_1_torch.float32> : tensor<32x8x1x1xf32>
    %cst_73 = arith.constant dense_resource<torch_tensor_8_torch.float32_7> : tensor<8xf32>
    %cst_74 = arith.constant dense_resource<torch_tensor_8_torch.float32_6> : tensor<8xf32>
    %cst_75 = arith.constant dense_resource<torch_tensor_8_torch.float32_5> : tensor<8xf32>
    %cst_76 = arith.constant dense_resource<torch_tensor_8_torch.float32_4> : tensor<8xf32>
    %cst_77 = arith.constant dense_resource<torch_tensor_8_8_3_3_torch.float32> : tensor<8x8x3x3xf32>
    %cst_78 = arith.constant dense_resource<torch_tensor_8_torch.float32_3> : tensor<8xf32>
    %cst_79 = arith.constant dense_resource<torch_tensor_8_torch.float32_2> : tensor<8xf32>
    %cst_80 = arith.constant dense_resource<torch_tensor_8_torch.float32_1> : tensor<8xf32>
    %cst_81 = arith.constant dense_resource<torch_tensor_8_torch.float32> : tensor<8xf32>
    %cst_82 = arith.constant dense_resource<torch_tensor_8_64_1_1_torch.float32> : tensor<8x64x1x1xf32>
    %cst_83 = arith.constant dense_resource<torch_tensor_64_torch.float32_3> : tensor<64xf32>
    %cst_84 = arith.constant dense_resource<torch_tensor_64_torch.float32_2> : tensor<64xf32>
    %cst_85 = arith.constant 1.000000e-05 : f64
    %cst_86 = arith.constant dense_resource<torch_tensor_64_torch.float32_1> : tensor<64xf32>
    %cst_87 = arith.constant dense_resource<torch_tensor_64_torch.float32> : tensor<64xf32>
    %cst_88 = arith.constant dense_resource<torch_tensor_64_3_7_7_torch.float32> : tensor<64x3x7x7xf32>
    %padded = tensor.pad %arg0 low[0, 0, 3, 3] high[0, 0, 3, 3] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x3x32x32xf32> to tensor<1x3x38x38xf32>
    %0 = tensor.empty() : tensor<1x64x16x16xf32>
    %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<1x64x16x16xf32>) -> tensor<1x64x16x16xf32>
    %2 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded, %cst_88 : tensor<1x3x38x38xf32>, tensor<64x3x7x7xf32>) outs(%1 : tensor<1x64x16x16xf32>) -> tensor<1x64x16x16xf32>
    %3 = tensor.empty() : tensor<64xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_86 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<64xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%4 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<64xf32>
    %expanded = tensor.expand_shape %cst_87 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %expanded_89 = tensor.expand_shape %5 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %6 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%2, %expanded : tensor<1x64x16x16xf32>, tensor<64x1x1xf32>) outs(%0 : tensor<1x64x16x16xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x16x16xf32>
    %7 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%6, %expanded_89 : tensor<1x64x16x16xf32>, tensor<64x1x1xf32>) outs(%0 : tensor<1x64x16x16xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x16x16xf32>
    %expanded_90 = tensor.expand_shape %cst_84 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %8 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%7, %expanded_90 : tensor<1x64x16x16xf32>, tensor<64x1x1xf32>) outs(%0 : tensor<1x64x16x16xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x16x16xf32>
    %expanded_91 = tensor.expand_shape %cst_83 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %9 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%8, %expanded_91 : tensor<1x64x16x16xf32>, tensor<64x1x1xf32>) outs(%0 : tensor<1x64x16x16xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x16x16xf32>
    %10 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%9 : tensor<1x64x16x16xf32>) outs(%0 : tensor<1x64x16x16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.cmpf ugt, %in, %cst : f32
      %178 = arith.select %177, %in, %cst : f32
      linalg.yield %178 : f32
    } -> tensor<1x64x16x16xf32>
    %padded_92 = tensor.pad %10 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst_0 : f32
    } : tensor<1x64x16x16xf32> to tensor<1x64x18x18xf32>
    %11 = tensor.empty() : tensor<1x64x8x8xf32>
    %12 = linalg.fill ins(%cst_0 : f32) outs(%11 : tensor<1x64x8x8xf32>) -> tensor<1x64x8x8xf32>
    %13 = tensor.empty() : tensor<3x3xf32>
    %14 = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_92, %13 : tensor<1x64x18x18xf32>, tensor<3x3xf32>) outs(%12 : tensor<1x64x8x8xf32>) -> tensor<1x64x8x8xf32>
    %15 = tensor.empty() : tensor<1x8x8x8xf32>
    %16 = linalg.fill ins(%cst : f32) outs(%15 : tensor<1x8x8x8xf32>) -> tensor<1x8x8x8xf32>
    %17 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%14, %cst_82 : tensor<1x64x8x8xf32>, tensor<8x64x1x1xf32>) outs(%16 : tensor<1x8x8x8xf32>) -> tensor<1x8x8x8xf32>
    %18 = tensor.empty() : tensor<8xf32>
    %19 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_80 : tensor<8xf32>) outs(%18 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<8xf32>
    %20 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%19 : tensor<8xf32>) outs(%18 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<8xf32>
    %expanded_93 = tensor.expand_shape %cst_81 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %expanded_94 = tensor.expand_shape %20 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %21 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%17, %expanded_93 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x8x8x8xf32>
    %22 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%21, %expanded_94 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x8x8x8xf32>
    %expanded_95 = tensor.expand_shape %cst_79 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %23 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%22, %expanded_95 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x8x8x8xf32>
    %expanded_96 = tensor.expand_shape %cst_78 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %24 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%23, %expanded_96 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x8x8x8xf32>
    %25 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%24 : tensor<1x8x8x8xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.cmpf ugt, %in, %cst : f32
      %178 = arith.select %177, %in, %cst : f32
      linalg.yield %178 : f32
    } -> tensor<1x8x8x8xf32>
    %padded_97 = tensor.pad %25 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x8x8x8xf32> to tensor<1x8x10x10xf32>
    %26 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_97, %cst_77 : tensor<1x8x10x10xf32>, tensor<8x8x3x3xf32>) outs(%16 : tensor<1x8x8x8xf32>) -> tensor<1x8x8x8xf32>
    %27 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_75 : tensor<8xf32>) outs(%18 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<8xf32>
    %28 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%27 : tensor<8xf32>) outs(%18 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<8xf32>
    %expanded_98 = tensor.expand_shape %cst_76 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %expanded_99 = tensor.expand_shape %28 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %29 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%26, %expanded_98 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x8x8x8xf32>
    %30 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%29, %expanded_99 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x8x8x8xf32>
    %expanded_100 = tensor.expand_shape %cst_74 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %31 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%30, %expanded_100 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x8x8x8xf32>
    %expanded_101 = tensor.expand_shape %cst_73 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %32 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%31, %expanded_101 : tensor<1x8x8x8xf32>, tensor<8x1x1xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x8x8x8xf32>
    %33 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%32 : tensor<1x8x8x8xf32>) outs(%15 : tensor<1x8x8x8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.cmpf ugt, %in, %cst : f32
      %178 = arith.select %177, %in, %cst : f32
      linalg.yield %178 : f32
    } -> tensor<1x8x8x8xf32>
    %34 = tensor.empty() : tensor<1x32x8x8xf32>
    %35 = linalg.fill ins(%cst : f32) outs(%34 : tensor<1x32x8x8xf32>) -> tensor<1x32x8x8xf32>
    %36 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%33, %cst_72 : tensor<1x8x8x8xf32>, tensor<32x8x1x1xf32>) outs(%35 : tensor<1x32x8x8xf32>) -> tensor<1x32x8x8xf32>
    %37 = tensor.empty() : tensor<32xf32>
    %38 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_70 : tensor<32xf32>) outs(%37 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<32xf32>
    %39 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%38 : tensor<32xf32>) outs(%37 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<32xf32>
    %expanded_102 = tensor.expand_shape %cst_71 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %expanded_103 = tensor.expand_shape %39 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %40 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%36, %expanded_102 : tensor<1x32x8x8xf32>, tensor<32x1x1xf32>) outs(%34 : tensor<1x32x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x8x8xf32>
    %41 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%40, %expanded_103 : tensor<1x32x8x8xf32>, tensor<32x1x1xf32>) outs(%34 : tensor<1x32x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x8x8xf32>
    %expanded_104 = tensor.expand_shape %cst_69 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %42 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%41, %expanded_104 : tensor<1x32x8x8xf32>, tensor<32x1x1xf32>) outs(%34 : tensor<1x32x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x8x8xf32>
    %expanded_105 = tensor.expand_shape %cst_68 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %43 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%42, %expanded_105 : tensor<1x32x8x8xf32>, tensor<32x1x1xf32>) outs(%34 : tensor<1x32x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x8x8xf32>
    %44 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%14, %cst_67 : tensor<1x64x8x8xf32>, tensor<32x64x1x1xf32>) outs(%35 : tensor<1x32x8x8xf32>) -> tensor<1x32x8x8xf32>
    %45 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_65 : tensor<32xf32>) outs(%37 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<32xf32>
    %46 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%45 : tensor<32xf32>) outs(%37 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<32xf32>
    %expanded_106 = tensor.expand_shape %cst_66 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %expanded_107 = tensor.expand_shape %46 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %47 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%44, %expanded_106 : tensor<1x32x8x8xf32>, tensor<32x1x1xf32>) outs(%34 : tensor<1x32x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x8x8xf32>
    %48 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%47, %expanded_107 : tensor<1x32x8x8xf32>, tensor<32x1x1xf32>) outs(%34 : tensor<1x32x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x8x8xf32>
    %expanded_108 = tensor.expand_shape %cst_64 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %49 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%48, %expanded_108 : tensor<1x32x8x8xf32>, tensor<32x1x1xf32>) outs(%34 : tensor<1x32x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x8x8xf32>
    %expanded_109 = tensor.expand_shape %cst_63 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %50 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%49, %expanded_109 : tensor<1x32x8x8xf32>, tensor<32x1x1xf32>) outs(%34 : tensor<1x32x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x8x8xf32>
    %51 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%43, %50 : tensor<1x32x8x8xf32>, tensor<1x32x8x8xf32>) outs(%34 : tensor<1x32x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x8x8xf32>
    %52 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%51 : tensor<1x32x8x8xf32>) outs(%34 : tensor<1x32x8x8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.cmpf ugt, %in, %cst : f32
      %178 = arith.select %177, %in, %cst : f32
      linalg.yield %178 : f32
    } -> tensor<1x32x8x8xf32>
    %53 = tensor.empty() : tensor<1x16x8x8xf32>
    %54 = linalg.fill ins(%cst : f32) outs(%53 : tensor<1x16x8x8xf32>) -> tensor<1x16x8x8xf32>
    %55 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%52, %cst_62 : tensor<1x32x8x8xf32>, tensor<16x32x1x1xf32>) outs(%54 : tensor<1x16x8x8xf32>) -> tensor<1x16x8x8xf32>
    %56 = tensor.empty() : tensor<16xf32>
    %57 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_60 : tensor<16xf32>) outs(%56 : tensor<16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<16xf32>
    %58 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%57 : tensor<16xf32>) outs(%56 : tensor<16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<16xf32>
    %expanded_110 = tensor.expand_shape %cst_61 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %expanded_111 = tensor.expand_shape %58 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %59 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%55, %expanded_110 : tensor<1x16x8x8xf32>, tensor<16x1x1xf32>) outs(%53 : tensor<1x16x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x16x8x8xf32>
    %60 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%59, %expanded_111 : tensor<1x16x8x8xf32>, tensor<16x1x1xf32>) outs(%53 : tensor<1x16x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x16x8x8xf32>
    %expanded_112 = tensor.expand_shape %cst_59 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %61 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%60, %expanded_112 : tensor<1x16x8x8xf32>, tensor<16x1x1xf32>) outs(%53 : tensor<1x16x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x16x8x8xf32>
    %expanded_113 = tensor.expand_shape %cst_58 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %62 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%61, %expanded_113 : tensor<1x16x8x8xf32>, tensor<16x1x1xf32>) outs(%53 : tensor<1x16x8x8xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x16x8x8xf32>
    %63 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%62 : tensor<1x16x8x8xf32>) outs(%53 : tensor<1x16x8x8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.cmpf ugt, %in, %cst : f32
      %178 = arith.select %177, %in, %cst : f32
      linalg.yield %178 : f32
    } -> tensor<1x16x8x8xf32>
    %padded_114 = tensor.pad %63 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x16x8x8xf32> to tensor<1x16x10x10xf32>
    %64 = tensor.empty() : tensor<1x16x4x4xf32>
    %65 = linalg.fill ins(%cst : f32) outs(%64 : tensor<1x16x4x4xf32>) -> tensor<1x16x4x4xf32>
    %66 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_114, %cst_57 : tensor<1x16x10x10xf32>, tensor<16x16x3x3xf32>) outs(%65 : tensor<1x16x4x4xf32>) -> tensor<1x16x4x4xf32>
    %67 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_55 : tensor<16xf32>) outs(%56 : tensor<16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<16xf32>
    %68 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%67 : tensor<16xf32>) outs(%56 : tensor<16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<16xf32>
    %expanded_115 = tensor.expand_shape %cst_56 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %expanded_116 = tensor.expand_shape %68 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %69 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%66, %expanded_115 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%64 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x16x4x4xf32>
    %70 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%69, %expanded_116 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%64 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x16x4x4xf32>
    %expanded_117 = tensor.expand_shape %cst_54 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %71 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%70, %expanded_117 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%64 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x16x4x4xf32>
    %expanded_118 = tensor.expand_shape %cst_53 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %72 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%71, %expanded_118 : tensor<1x16x4x4xf32>, tensor<16x1x1xf32>) outs(%64 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x16x4x4xf32>
    %73 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%72 : tensor<1x16x4x4xf32>) outs(%64 : tensor<1x16x4x4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.cmpf ugt, %in, %cst : f32
      %178 = arith.select %177, %in, %cst : f32
      linalg.yield %178 : f32
    } -> tensor<1x16x4x4xf32>
    %74 = tensor.empty() : tensor<1x64x4x4xf32>
    %75 = linalg.fill ins(%cst : f32) outs(%74 : tensor<1x64x4x4xf32>) -> tensor<1x64x4x4xf32>
    %76 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%73, %cst_52 : tensor<1x16x4x4xf32>, tensor<64x16x1x1xf32>) outs(%75 : tensor<1x64x4x4xf32>) -> tensor<1x64x4x4xf32>
    %77 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_50 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<64xf32>
    %78 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%77 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<64xf32>
    %expanded_119 = tensor.expand_shape %cst_51 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %expanded_120 = tensor.expand_shape %78 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %79 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%76, %expanded_119 : tensor<1x64x4x4xf32>, tensor<64x1x1xf32>) outs(%74 : tensor<1x64x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x4x4xf32>
    %80 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%79, %expanded_120 : tensor<1x64x4x4xf32>, tensor<64x1x1xf32>) outs(%74 : tensor<1x64x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x4x4xf32>
    %expanded_121 = tensor.expand_shape %cst_49 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %81 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%80, %expanded_121 : tensor<1x64x4x4xf32>, tensor<64x1x1xf32>) outs(%74 : tensor<1x64x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x4x4xf32>
    %expanded_122 = tensor.expand_shape %cst_48 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %82 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%81, %expanded_122 : tensor<1x64x4x4xf32>, tensor<64x1x1xf32>) outs(%74 : tensor<1x64x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x4x4xf32>
    %83 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%52, %cst_47 : tensor<1x32x8x8xf32>, tensor<64x32x1x1xf32>) outs(%75 : tensor<1x64x4x4xf32>) -> tensor<1x64x4x4xf32>
    %84 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_45 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<64xf32>
    %85 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%84 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<64xf32>
    %expanded_123 = tensor.expand_shape %cst_46 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %expanded_124 = tensor.expand_shape %85 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %86 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%83, %expanded_123 : tensor<1x64x4x4xf32>, tensor<64x1x1xf32>) outs(%74 : tensor<1x64x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x4x4xf32>
    %87 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%86, %expanded_124 : tensor<1x64x4x4xf32>, tensor<64x1x1xf32>) outs(%74 : tensor<1x64x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x4x4xf32>
    %expanded_125 = tensor.expand_shape %cst_44 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %88 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%87, %expanded_125 : tensor<1x64x4x4xf32>, tensor<64x1x1xf32>) outs(%74 : tensor<1x64x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x4x4xf32>
    %expanded_126 = tensor.expand_shape %cst_43 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %89 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%88, %expanded_126 : tensor<1x64x4x4xf32>, tensor<64x1x1xf32>) outs(%74 : tensor<1x64x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x4x4xf32>
    %90 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%82, %89 : tensor<1x64x4x4xf32>, tensor<1x64x4x4xf32>) outs(%74 : tensor<1x64x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x4x4xf32>
    %91 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%90 : tensor<1x64x4x4xf32>) outs(%74 : tensor<1x64x4x4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.cmpf ugt, %in, %cst : f32
      %178 = arith.select %177, %in, %cst : f32
      linalg.yield %178 : f32
    } -> tensor<1x64x4x4xf32>
    %92 = tensor.empty() : tensor<1x32x4x4xf32>
    %93 = linalg.fill ins(%cst : f32) outs(%92 : tensor<1x32x4x4xf32>) -> tensor<1x32x4x4xf32>
    %94 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%91, %cst_42 : tensor<1x64x4x4xf32>, tensor<32x64x1x1xf32>) outs(%93 : tensor<1x32x4x4xf32>) -> tensor<1x32x4x4xf32>
    %95 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_40 : tensor<32xf32>) outs(%37 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<32xf32>
    %96 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%95 : tensor<32xf32>) outs(%37 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<32xf32>
    %expanded_127 = tensor.expand_shape %cst_41 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %expanded_128 = tensor.expand_shape %96 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %97 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%94, %expanded_127 : tensor<1x32x4x4xf32>, tensor<32x1x1xf32>) outs(%92 : tensor<1x32x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x4x4xf32>
    %98 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%97, %expanded_128 : tensor<1x32x4x4xf32>, tensor<32x1x1xf32>) outs(%92 : tensor<1x32x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x4x4xf32>
    %expanded_129 = tensor.expand_shape %cst_39 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %99 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%98, %expanded_129 : tensor<1x32x4x4xf32>, tensor<32x1x1xf32>) outs(%92 : tensor<1x32x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x4x4xf32>
    %expanded_130 = tensor.expand_shape %cst_38 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %100 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%99, %expanded_130 : tensor<1x32x4x4xf32>, tensor<32x1x1xf32>) outs(%92 : tensor<1x32x4x4xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x4x4xf32>
    %101 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%100 : tensor<1x32x4x4xf32>) outs(%92 : tensor<1x32x4x4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.cmpf ugt, %in, %cst : f32
      %178 = arith.select %177, %in, %cst : f32
      linalg.yield %178 : f32
    } -> tensor<1x32x4x4xf32>
    %padded_131 = tensor.pad %101 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x32x4x4xf32> to tensor<1x32x6x6xf32>
    %102 = tensor.empty() : tensor<1x32x2x2xf32>
    %103 = linalg.fill ins(%cst : f32) outs(%102 : tensor<1x32x2x2xf32>) -> tensor<1x32x2x2xf32>
    %104 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_131, %cst_37 : tensor<1x32x6x6xf32>, tensor<32x32x3x3xf32>) outs(%103 : tensor<1x32x2x2xf32>) -> tensor<1x32x2x2xf32>
    %105 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_35 : tensor<32xf32>) outs(%37 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<32xf32>
    %106 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%105 : tensor<32xf32>) outs(%37 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<32xf32>
    %expanded_132 = tensor.expand_shape %cst_36 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %expanded_133 = tensor.expand_shape %106 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %107 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%104, %expanded_132 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%102 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x2x2xf32>
    %108 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%107, %expanded_133 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%102 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x2x2xf32>
    %expanded_134 = tensor.expand_shape %cst_34 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %109 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%108, %expanded_134 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%102 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x2x2xf32>
    %expanded_135 = tensor.expand_shape %cst_33 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %110 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%109, %expanded_135 : tensor<1x32x2x2xf32>, tensor<32x1x1xf32>) outs(%102 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x32x2x2xf32>
    %111 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%110 : tensor<1x32x2x2xf32>) outs(%102 : tensor<1x32x2x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.cmpf ugt, %in, %cst : f32
      %178 = arith.select %177, %in, %cst : f32
      linalg.yield %178 : f32
    } -> tensor<1x32x2x2xf32>
    %112 = tensor.empty() : tensor<1x128x2x2xf32>
    %113 = linalg.fill ins(%cst : f32) outs(%112 : tensor<1x128x2x2xf32>) -> tensor<1x128x2x2xf32>
    %114 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%111, %cst_32 : tensor<1x32x2x2xf32>, tensor<128x32x1x1xf32>) outs(%113 : tensor<1x128x2x2xf32>) -> tensor<1x128x2x2xf32>
    %115 = tensor.empty() : tensor<128xf32>
    %116 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_30 : tensor<128xf32>) outs(%115 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<128xf32>
    %117 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%116 : tensor<128xf32>) outs(%115 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<128xf32>
    %expanded_136 = tensor.expand_shape %cst_31 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %expanded_137 = tensor.expand_shape %117 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %118 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%114, %expanded_136 : tensor<1x128x2x2xf32>, tensor<128x1x1xf32>) outs(%112 : tensor<1x128x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x128x2x2xf32>
    %119 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%118, %expanded_137 : tensor<1x128x2x2xf32>, tensor<128x1x1xf32>) outs(%112 : tensor<1x128x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x128x2x2xf32>
    %expanded_138 = tensor.expand_shape %cst_29 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %120 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%119, %expanded_138 : tensor<1x128x2x2xf32>, tensor<128x1x1xf32>) outs(%112 : tensor<1x128x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x128x2x2xf32>
    %expanded_139 = tensor.expand_shape %cst_28 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %121 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%120, %expanded_139 : tensor<1x128x2x2xf32>, tensor<128x1x1xf32>) outs(%112 : tensor<1x128x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x128x2x2xf32>
    %122 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%91, %cst_27 : tensor<1x64x4x4xf32>, tensor<128x64x1x1xf32>) outs(%113 : tensor<1x128x2x2xf32>) -> tensor<1x128x2x2xf32>
    %123 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_25 : tensor<128xf32>) outs(%115 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<128xf32>
    %124 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%123 : tensor<128xf32>) outs(%115 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<128xf32>
    %expanded_140 = tensor.expand_shape %cst_26 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %expanded_141 = tensor.expand_shape %124 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %125 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%122, %expanded_140 : tensor<1x128x2x2xf32>, tensor<128x1x1xf32>) outs(%112 : tensor<1x128x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x128x2x2xf32>
    %126 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%125, %expanded_141 : tensor<1x128x2x2xf32>, tensor<128x1x1xf32>) outs(%112 : tensor<1x128x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x128x2x2xf32>
    %expanded_142 = tensor.expand_shape %cst_24 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %127 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%126, %expanded_142 : tensor<1x128x2x2xf32>, tensor<128x1x1xf32>) outs(%112 : tensor<1x128x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x128x2x2xf32>
    %expanded_143 = tensor.expand_shape %cst_23 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %128 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%127, %expanded_143 : tensor<1x128x2x2xf32>, tensor<128x1x1xf32>) outs(%112 : tensor<1x128x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x128x2x2xf32>
    %129 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%121, %128 : tensor<1x128x2x2xf32>, tensor<1x128x2x2xf32>) outs(%112 : tensor<1x128x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x128x2x2xf32>
    %130 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%129 : tensor<1x128x2x2xf32>) outs(%112 : tensor<1x128x2x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.cmpf ugt, %in, %cst : f32
      %178 = arith.select %177, %in, %cst : f32
      linalg.yield %178 : f32
    } -> tensor<1x128x2x2xf32>
    %131 = tensor.empty() : tensor<1x64x2x2xf32>
    %132 = linalg.fill ins(%cst : f32) outs(%131 : tensor<1x64x2x2xf32>) -> tensor<1x64x2x2xf32>
    %133 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%130, %cst_22 : tensor<1x128x2x2xf32>, tensor<64x128x1x1xf32>) outs(%132 : tensor<1x64x2x2xf32>) -> tensor<1x64x2x2xf32>
    %134 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_20 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<64xf32>
    %135 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%134 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<64xf32>
    %expanded_144 = tensor.expand_shape %cst_21 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %expanded_145 = tensor.expand_shape %135 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %136 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%133, %expanded_144 : tensor<1x64x2x2xf32>, tensor<64x1x1xf32>) outs(%131 : tensor<1x64x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x2x2xf32>
    %137 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%136, %expanded_145 : tensor<1x64x2x2xf32>, tensor<64x1x1xf32>) outs(%131 : tensor<1x64x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x2x2xf32>
    %expanded_146 = tensor.expand_shape %cst_19 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %138 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%137, %expanded_146 : tensor<1x64x2x2xf32>, tensor<64x1x1xf32>) outs(%131 : tensor<1x64x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x2x2xf32>
    %expanded_147 = tensor.expand_shape %cst_18 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %139 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%138, %expanded_147 : tensor<1x64x2x2xf32>, tensor<64x1x1xf32>) outs(%131 : tensor<1x64x2x2xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x2x2xf32>
    %140 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%139 : tensor<1x64x2x2xf32>) outs(%131 : tensor<1x64x2x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.cmpf ugt, %in, %cst : f32
      %178 = arith.select %177, %in, %cst : f32
      linalg.yield %178 : f32
    } -> tensor<1x64x2x2xf32>
    %padded_148 = tensor.pad %140 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<1x64x2x2xf32> to tensor<1x64x4x4xf32>
    %141 = tensor.empty() : tensor<1x64x1x1xf32>
    %142 = linalg.fill ins(%cst : f32) outs(%141 : tensor<1x64x1x1xf32>) -> tensor<1x64x1x1xf32>
    %143 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_148, %cst_17 : tensor<1x64x4x4xf32>, tensor<64x64x3x3xf32>) outs(%142 : tensor<1x64x1x1xf32>) -> tensor<1x64x1x1xf32>
    %144 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_15 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<64xf32>
    %145 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%144 : tensor<64xf32>) outs(%3 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<64xf32>
    %expanded_149 = tensor.expand_shape %cst_16 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %expanded_150 = tensor.expand_shape %145 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %146 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%143, %expanded_149 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%141 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x1x1xf32>
    %147 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%146, %expanded_150 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%141 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x1x1xf32>
    %expanded_151 = tensor.expand_shape %cst_14 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %148 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%147, %expanded_151 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%141 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x1x1xf32>
    %expanded_152 = tensor.expand_shape %cst_13 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %149 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%148, %expanded_152 : tensor<1x64x1x1xf32>, tensor<64x1x1xf32>) outs(%141 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x64x1x1xf32>
    %150 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%149 : tensor<1x64x1x1xf32>) outs(%141 : tensor<1x64x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.cmpf ugt, %in, %cst : f32
      %178 = arith.select %177, %in, %cst : f32
      linalg.yield %178 : f32
    } -> tensor<1x64x1x1xf32>
    %151 = tensor.empty() : tensor<1x256x1x1xf32>
    %152 = linalg.fill ins(%cst : f32) outs(%151 : tensor<1x256x1x1xf32>) -> tensor<1x256x1x1xf32>
    %153 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%150, %cst_12 : tensor<1x64x1x1xf32>, tensor<256x64x1x1xf32>) outs(%152 : tensor<1x256x1x1xf32>) -> tensor<1x256x1x1xf32>
    %154 = tensor.empty() : tensor<256xf32>
    %155 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_10 : tensor<256xf32>) outs(%154 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<256xf32>
    %156 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%155 : tensor<256xf32>) outs(%154 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<256xf32>
    %expanded_153 = tensor.expand_shape %cst_11 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %expanded_154 = tensor.expand_shape %156 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %157 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%153, %expanded_153 : tensor<1x256x1x1xf32>, tensor<256x1x1xf32>) outs(%151 : tensor<1x256x1x1xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x256x1x1xf32>
    %158 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%157, %expanded_154 : tensor<1x256x1x1xf32>, tensor<256x1x1xf32>) outs(%151 : tensor<1x256x1x1xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x256x1x1xf32>
    %expanded_155 = tensor.expand_shape %cst_9 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %159 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%158, %expanded_155 : tensor<1x256x1x1xf32>, tensor<256x1x1xf32>) outs(%151 : tensor<1x256x1x1xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x256x1x1xf32>
    %expanded_156 = tensor.expand_shape %cst_8 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %160 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%159, %expanded_156 : tensor<1x256x1x1xf32>, tensor<256x1x1xf32>) outs(%151 : tensor<1x256x1x1xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x256x1x1xf32>
    %161 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%130, %cst_7 : tensor<1x128x2x2xf32>, tensor<256x128x1x1xf32>) outs(%152 : tensor<1x256x1x1xf32>) -> tensor<1x256x1x1xf32>
    %162 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_5 : tensor<256xf32>) outs(%154 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.truncf %cst_85 : f64 to f32
      %178 = arith.addf %in, %177 : f32
      linalg.yield %178 : f32
    } -> tensor<256xf32>
    %163 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%162 : tensor<256xf32>) outs(%154 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = math.rsqrt %in : f32
      linalg.yield %177 : f32
    } -> tensor<256xf32>
    %expanded_157 = tensor.expand_shape %cst_6 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %expanded_158 = tensor.expand_shape %163 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %164 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%161, %expanded_157 : tensor<1x256x1x1xf32>, tensor<256x1x1xf32>) outs(%151 : tensor<1x256x1x1xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.subf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x256x1x1xf32>
    %165 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%164, %expanded_158 : tensor<1x256x1x1xf32>, tensor<256x1x1xf32>) outs(%151 : tensor<1x256x1x1xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x256x1x1xf32>
    %expanded_159 = tensor.expand_shape %cst_4 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %166 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%165, %expanded_159 : tensor<1x256x1x1xf32>, tensor<256x1x1xf32>) outs(%151 : tensor<1x256x1x1xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.mulf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x256x1x1xf32>
    %expanded_160 = tensor.expand_shape %cst_3 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %167 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%166, %expanded_160 : tensor<1x256x1x1xf32>, tensor<256x1x1xf32>) outs(%151 : tensor<1x256x1x1xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x256x1x1xf32>
    %168 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%160, %167 : tensor<1x256x1x1xf32>, tensor<1x256x1x1xf32>) outs(%151 : tensor<1x256x1x1xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x256x1x1xf32>
    %169 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%168 : tensor<1x256x1x1xf32>) outs(%151 : tensor<1x256x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.cmpf ugt, %in, %cst : f32
      %178 = arith.select %177, %in, %cst : f32
      linalg.yield %178 : f32
    } -> tensor<1x256x1x1xf32>
    %170 = linalg.generic {indexing_maps = [#map1, #map4], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%169 : tensor<1x256x1x1xf32>) outs(%152 : tensor<1x256x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %177 = arith.addf %in, %out : f32
      linalg.yield %177 : f32
    } -> tensor<1x256x1x1xf32>
    %collapsed = tensor.collapse_shape %170 [[0], [1, 2, 3]] : tensor<1x256x1x1xf32> into tensor<1x256xf32>
    %171 = tensor.empty() : tensor<256x10xf32>
    %transposed = linalg.transpose ins(%cst_2 : tensor<10x256xf32>) outs(%171 : tensor<256x10xf32>) permutation = [1, 0] 
    %172 = tensor.empty() : tensor<1x10xf32>
    %173 = linalg.fill ins(%cst : f32) outs(%172 : tensor<1x10xf32>) -> tensor<1x10xf32>
    %174 = linalg.matmul ins(%collapsed, %transposed : tensor<1x256xf32>, tensor<256x10xf32>) outs(%173 : tensor<1x10xf32>) -> tensor<1x10xf32>
    %175 = linalg.generic {indexing_maps = [#map5, #map6], iterator_types = ["parallel", "parallel"]} ins(%cst_1 : tensor<10xf32>) outs(%172 : tensor<1x10xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x10xf32>
    %176 = linalg.generic {indexing_maps = [#map6, #map6, #map6], iterator_types = ["parallel", "parallel"]} ins(%174, %175 : tensor<1x10xf32>, tensor<1x10xf32>) outs(%172 : tensor<1x10xf32>) {
    ^bb0(%in: f32, %in_161: f32, %out: f32):
      %177 = arith.addf %in, %in_161 : f32
      linalg.yield %177 : f32
    } -> tensor<1x10xf32>
    return %176 : tensor<1x10xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_10_torch.float32: "0x04000000163363BD308DACBC6CF55FBDE088BB3C048F493DF8F650BCD0BE3A3D868F06BD308154BDC0E7FA3C",
      torch_tensor_16_torch.float32_7: "0x0400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_16_torch.float32_6: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_16_torch.float32_5: "0x04000000D015073F18F9C13EBBF3533F8EC6053F1127063F150E173F6043F03E4273053F7850E03E736C2D3F1466103F8B93273F76F5323F6A643C3FE05B183F13860E3F",
      torch_tensor_16_torch.float32_4: "0x040000007AF23B3E22DB843DFB3E663C7B8E28BF6F7D483E25865FBF97056A3E2AADDE3EA1C76D3E17456DBFA4A0343EC456FABE6AC5CB3E2766BE3E38078F3D1E19203F",
      torch_tensor_16_torch.float32_3: "0x0400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_16_torch.float32_2: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_16_torch.float32_1: "0x04000000A2EBA43F54AFB73FEE5EC73F6206A93F2DBD8B3F341F4F3F6B5AD33F2B6CD43F185B883F8B21953FF806823FA7BED23F713E823F142AA73F003A23407C984D3F",
      torch_tensor_16_torch.float32: "0x04000000AD2952BE1DBF573FE6AE103FB90919BED372A1BDCDCF28BF856B103E8DB7D8BEBFCDD13E494C83BFC00CB03E3CC5253F5BD94B3F30B019BFA33B93BF8DB675BE",
      torch_tensor_8_torch.float32_7: "0x040000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_8_torch.float32_6: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_8_torch.float32_5: "0x0400000014C6343FEC674F3FEC7AE03E2FA6EA3EA1FA7D3F66E9253F7E04003F8F6A443F",
      torch_tensor_8_torch.float32_4: "0x04000000367B813F539671BFE11908BFBF1CE83E58E47ABFD9EC0C3E34FF67BE485DA33E",
      torch_tensor_8_torch.float32_3: "0x040000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_8_torch.float32_2: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_8_torch.float32_1: "0x04000000BAA8E640CD0795406158F240737803411C27A940D9550741EAC4EE4047560241",
      torch_tensor_8_torch.float32: "0x04000000782855C08D159AC0D7F009401557E0400AF3A9404DBB2AC1D2B722409220B840"
    }
  }
#-}
