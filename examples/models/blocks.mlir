#loc1 = loc("embed"("examples/models/blocks.py":28:0))
#loc2 = loc("blocks.0.norm"("examples/models/blocks.py":15:0))
#loc4 = loc("examples/models/blocks.py":28:0)
#loc8 = loc("blocks.0.up"("examples/models/blocks.py":15:0))
#loc9 = loc("blocks.0.up"("examples/models/blocks.py":15:0))
#loc10 = loc("blocks.0.up"("examples/models/blocks.py":15:0))
#loc11 = loc("blocks.0"("examples/models/blocks.py":15:0))
#loc15 = loc("blocks.0.down"("examples/models/blocks.py":16:0))
#loc16 = loc("blocks.0.down"("examples/models/blocks.py":16:0))
#loc17 = loc("blocks.0.down"("examples/models/blocks.py":16:0))
#loc18 = loc("blocks.0"("examples/models/blocks.py":16:0))
#loc19 = loc("blocks.1.norm"("examples/models/blocks.py":15:0))
#loc23 = loc("blocks.1.up"("examples/models/blocks.py":15:0))
#loc24 = loc("blocks.1.up"("examples/models/blocks.py":15:0))
#loc25 = loc("blocks.1.up"("examples/models/blocks.py":15:0))
#loc26 = loc("blocks.1"("examples/models/blocks.py":15:0))
#loc30 = loc("blocks.1.down"("examples/models/blocks.py":16:0))
#loc31 = loc("blocks.1.down"("examples/models/blocks.py":16:0))
#loc32 = loc("blocks.1.down"("examples/models/blocks.py":16:0))
#loc33 = loc("blocks.1"("examples/models/blocks.py":16:0))
#loc34 = loc("blocks.2.norm"("examples/models/blocks.py":15:0))
#loc38 = loc("blocks.2.up"("examples/models/blocks.py":15:0))
#loc39 = loc("blocks.2.up"("examples/models/blocks.py":15:0))
#loc40 = loc("blocks.2.up"("examples/models/blocks.py":15:0))
#loc41 = loc("blocks.2"("examples/models/blocks.py":15:0))
#loc45 = loc("blocks.2.down"("examples/models/blocks.py":16:0))
#loc46 = loc("blocks.2.down"("examples/models/blocks.py":16:0))
#loc47 = loc("blocks.2.down"("examples/models/blocks.py":16:0))
#loc48 = loc("blocks.2"("examples/models/blocks.py":16:0))
#loc49 = loc("blocks.3.norm"("examples/models/blocks.py":15:0))
#loc53 = loc("blocks.3.up"("examples/models/blocks.py":15:0))
#loc54 = loc("blocks.3.up"("examples/models/blocks.py":15:0))
#loc55 = loc("blocks.3.up"("examples/models/blocks.py":15:0))
#loc56 = loc("blocks.3"("examples/models/blocks.py":15:0))
#loc60 = loc("blocks.3.down"("examples/models/blocks.py":16:0))
#loc61 = loc("blocks.3.down"("examples/models/blocks.py":16:0))
#loc62 = loc("blocks.3.down"("examples/models/blocks.py":16:0))
#loc63 = loc("blocks.3"("examples/models/blocks.py":16:0))
#loc64 = loc("examples/models/blocks.py":29:0)
#loc67 = loc("head"("examples/models/blocks.py":29:0))
#loc68 = loc("head"("examples/models/blocks.py":29:0))
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map3 = affine_map<(d0, d1, d2) -> (d2)>
#map4 = affine_map<(d0, d1) -> (d0, d1)>
#map5 = affine_map<(d0, d1, d2) -> (d0, d2)>
module {
  func.func @main(%arg0: tensor<1x3x128x128xf32> loc("embed"("examples/models/blocks.py":28:0))) -> tensor<1x10000xf32> {
    %cst = arith.constant dense_resource<__elided__> : tensor<384x3x16x16xf32> loc(#loc)
    %cst_0 = arith.constant dense_resource<__elided__> : tensor<384xf32> loc(#loc)
    %cst_1 = arith.constant dense_resource<__elided__> : tensor<384xf32> loc(#loc)
    %cst_2 = arith.constant dense_resource<__elided__> : tensor<384xf32> loc(#loc)
    %cst_3 = arith.constant dense_resource<__elided__> : tensor<1536x384xf32> loc(#loc)
    %cst_4 = arith.constant dense_resource<__elided__> : tensor<384x1536xf32> loc(#loc)
    %cst_5 = arith.constant dense_resource<__elided__> : tensor<384xf32> loc(#loc)
    %cst_6 = arith.constant dense_resource<__elided__> : tensor<384xf32> loc(#loc)
    %cst_7 = arith.constant dense_resource<__elided__> : tensor<1536x384xf32> loc(#loc)
    %cst_8 = arith.constant dense_resource<__elided__> : tensor<384x1536xf32> loc(#loc)
    %cst_9 = arith.constant dense_resource<__elided__> : tensor<384xf32> loc(#loc)
    %cst_10 = arith.constant dense_resource<__elided__> : tensor<384xf32> loc(#loc)
    %cst_11 = arith.constant dense_resource<__elided__> : tensor<1536x384xf32> loc(#loc)
    %cst_12 = arith.constant dense_resource<__elided__> : tensor<384x1536xf32> loc(#loc)
    %cst_13 = arith.constant dense_resource<__elided__> : tensor<384xf32> loc(#loc)
    %cst_14 = arith.constant dense_resource<__elided__> : tensor<384xf32> loc(#loc)
    %cst_15 = arith.constant dense_resource<__elided__> : tensor<1536x384xf32> loc(#loc)
    %cst_16 = arith.constant dense_resource<__elided__> : tensor<384x1536xf32> loc(#loc)
    %cst_17 = arith.constant dense_resource<__elided__> : tensor<10000x384xf32> loc(#loc)
    %cst_18 = arith.constant dense_resource<__elided__> : tensor<1x10000xf32> loc(#loc)
    %cst_19 = arith.constant dense_resource<__elided__> : tensor<64x384xf32> loc(#loc)
    %cst_20 = arith.constant dense_resource<__elided__> : tensor<64x1536xf32> loc(#loc)
    %cst_21 = arith.constant dense_resource<__elided__> : tensor<64x384xf32> loc(#loc)
    %cst_22 = arith.constant dense_resource<__elided__> : tensor<64x1536xf32> loc(#loc)
    %cst_23 = arith.constant dense_resource<__elided__> : tensor<64x384xf32> loc(#loc)
    %cst_24 = arith.constant dense_resource<__elided__> : tensor<64x1536xf32> loc(#loc)
    %cst_25 = arith.constant dense_resource<__elided__> : tensor<64x384xf32> loc(#loc)
    %cst_26 = arith.constant dense_resource<__elided__> : tensor<64x1536xf32> loc(#loc)
    %cst_27 = arith.constant 0.000000e+00 : f32 loc(#loc)
    %cst_28 = arith.constant 1.000000e+00 : f32 loc(#loc)
    %cst_29 = arith.constant 5.000000e-01 : f32 loc(#loc)
    %cst_30 = arith.constant 1.000000e-05 : f64 loc(#loc2)
    %cst_31 = arith.constant 3.840000e+02 : f32 loc(#loc)
    %cst_32 = arith.constant 1.41421354 : f32 loc(#loc)
    %cst_33 = arith.constant 6.400000e+01 : f32 loc(#loc)
    %0 = tensor.empty() : tensor<1x384x8x8xf32> loc(#loc1)
    %broadcasted = linalg.broadcast ins(%cst_0 : tensor<384xf32>) outs(%0 : tensor<1x384x8x8xf32>) dimensions = [0, 2, 3]  loc(#loc1)
    %1 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<16> : vector<2xi64>} ins(%arg0, %cst : tensor<1x3x128x128xf32>, tensor<384x3x16x16xf32>) outs(%broadcasted : tensor<1x384x8x8xf32>) -> tensor<1x384x8x8xf32> loc(#loc1)
    %collapsed = tensor.collapse_shape %1 [[0], [1], [2, 3]] : tensor<1x384x8x8xf32> into tensor<1x384x64xf32> loc(#loc3)
    %2 = tensor.empty() : tensor<1x64x384xf32> loc(#loc4)
    %transposed = linalg.transpose ins(%collapsed : tensor<1x384x64xf32>) outs(%2 : tensor<1x64x384xf32>) permutation = [0, 2, 1]  loc(#loc4)
    %3 = tensor.empty() : tensor<1x64x1xf32> loc(#loc2)
    %4 = linalg.fill ins(%cst_27 : f32) outs(%3 : tensor<1x64x1xf32>) -> tensor<1x64x1xf32> loc(#loc2)
    %5 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%transposed : tensor<1x64x384xf32>) outs(%4 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("examples/models/blocks.py":28:0), %out: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %out : f32 loc(#loc2)
      linalg.yield %97 : f32 loc(#loc2)
    } -> tensor<1x64x1xf32> loc(#loc2)
    %6 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%5 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.divf %in, %cst_31 : f32 loc(#loc2)
      linalg.yield %97 : f32 loc(#loc2)
    } -> tensor<1x64x1xf32> loc(#loc2)
    %collapsed_34 = tensor.collapse_shape %6 [[0], [1, 2]] : tensor<1x64x1xf32> into tensor<1x64xf32> loc(#loc2)
    %7 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%collapsed_34 : tensor<1x64xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0))):
      linalg.yield %in : f32 loc(#loc2)
    } -> tensor<1x64x384xf32> loc(#loc2)
    %8 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%transposed, %7 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("examples/models/blocks.py":28:0), %in_66: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.subf %in, %in_66 : f32 loc(#loc2)
      linalg.yield %97 : f32 loc(#loc2)
    } -> tensor<1x64x384xf32> loc(#loc2)
    %9 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%8, %8 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.mulf %in, %in_66 : f32 loc(#loc2)
      linalg.yield %97 : f32 loc(#loc2)
    } -> tensor<1x64x384xf32> loc(#loc2)
    %10 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%9 : tensor<1x64x384xf32>) outs(%4 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %out : f32 loc(#loc2)
      linalg.yield %97 : f32 loc(#loc2)
    } -> tensor<1x64x1xf32> loc(#loc2)
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%10 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.divf %in, %cst_31 : f32 loc(#loc2)
      linalg.yield %97 : f32 loc(#loc2)
    } -> tensor<1x64x1xf32> loc(#loc2)
    %12 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%11 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.truncf %cst_30 : f64 to f32 loc(#loc2)
      %98 = arith.addf %in, %97 : f32 loc(#loc2)
      linalg.yield %98 : f32 loc(#loc2)
    } -> tensor<1x64x1xf32> loc(#loc2)
    %13 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%12 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0))):
      %97 = math.rsqrt %in : f32 loc(#loc2)
      linalg.yield %97 : f32 loc(#loc2)
    } -> tensor<1x64x1xf32> loc(#loc2)
    %collapsed_35 = tensor.collapse_shape %13 [[0], [1, 2]] : tensor<1x64x1xf32> into tensor<1x64xf32> loc(#loc2)
    %14 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%collapsed_35 : tensor<1x64xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0))):
      linalg.yield %in : f32 loc(#loc2)
    } -> tensor<1x64x384xf32> loc(#loc2)
    %15 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%8, %14 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.mulf %in, %in_66 : f32 loc(#loc2)
      linalg.yield %97 : f32 loc(#loc2)
    } -> tensor<1x64x384xf32> loc(#loc2)
    %16 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%15, %cst_1 : tensor<1x64x384xf32>, tensor<384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.mulf %in, %in_66 : f32 loc(#loc2)
      linalg.yield %97 : f32 loc(#loc2)
    } -> tensor<1x64x384xf32> loc(#loc2)
    %17 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%16, %cst_2 : tensor<1x64x384xf32>, tensor<384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.0.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc2)
      linalg.yield %97 : f32 loc(#loc2)
    } -> tensor<1x64x384xf32> loc(#loc2)
    %collapsed_36 = tensor.collapse_shape %17 [[0, 1], [2]] : tensor<1x64x384xf32> into tensor<64x384xf32> loc(#loc5)
    %18 = tensor.empty() : tensor<384x1536xf32> loc(#loc6)
    %transposed_37 = linalg.transpose ins(%cst_3 : tensor<1536x384xf32>) outs(%18 : tensor<384x1536xf32>) permutation = [1, 0]  loc(#loc6)
    %19 = tensor.empty() : tensor<64x1536xf32> loc(#loc7)
    %20 = linalg.fill ins(%cst_27 : f32) outs(%19 : tensor<64x1536xf32>) -> tensor<64x1536xf32> loc(#loc7)
    %21 = linalg.matmul ins(%collapsed_36, %transposed_37 : tensor<64x384xf32>, tensor<384x1536xf32>) outs(%20 : tensor<64x1536xf32>) -> tensor<64x1536xf32> loc(#loc7)
    %22 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%21, %cst_26 : tensor<64x1536xf32>, tensor<64x1536xf32>) outs(%19 : tensor<64x1536xf32>) {
    ^bb0(%in: f32 loc("blocks.0.up"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.0.up"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.0.up"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc8)
      linalg.yield %97 : f32 loc(#loc8)
    } -> tensor<64x1536xf32> loc(#loc8)
    %expanded = tensor.expand_shape %22 [[0, 1], [2]] output_shape [1, 64, 1536] : tensor<64x1536xf32> into tensor<1x64x1536xf32> loc(#loc10)
    %23 = tensor.empty() : tensor<1x64x1536xf32> loc(#loc11)
    %24 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x64x1536xf32>) outs(%23 : tensor<1x64x1536xf32>) {
    ^bb0(%in: f32 loc("blocks.0.up"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.0"("examples/models/blocks.py":15:0))):
      %97 = arith.divf %in, %cst_32 : f32 loc(#loc11)
      %98 = math.erf %97 : f32 loc(#loc11)
      %99 = arith.addf %98, %cst_28 : f32 loc(#loc11)
      %100 = arith.mulf %99, %cst_29 : f32 loc(#loc11)
      %101 = arith.mulf %in, %100 : f32 loc(#loc11)
      linalg.yield %101 : f32 loc(#loc11)
    } -> tensor<1x64x1536xf32> loc(#loc11)
    %collapsed_38 = tensor.collapse_shape %24 [[0, 1], [2]] : tensor<1x64x1536xf32> into tensor<64x1536xf32> loc(#loc12)
    %25 = tensor.empty() : tensor<1536x384xf32> loc(#loc13)
    %transposed_39 = linalg.transpose ins(%cst_4 : tensor<384x1536xf32>) outs(%25 : tensor<1536x384xf32>) permutation = [1, 0]  loc(#loc13)
    %26 = tensor.empty() : tensor<64x384xf32> loc(#loc14)
    %27 = linalg.fill ins(%cst_27 : f32) outs(%26 : tensor<64x384xf32>) -> tensor<64x384xf32> loc(#loc14)
    %28 = linalg.matmul ins(%collapsed_38, %transposed_39 : tensor<64x1536xf32>, tensor<1536x384xf32>) outs(%27 : tensor<64x384xf32>) -> tensor<64x384xf32> loc(#loc14)
    %29 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%28, %cst_25 : tensor<64x384xf32>, tensor<64x384xf32>) outs(%26 : tensor<64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.0.down"("examples/models/blocks.py":16:0)), %in_66: f32 loc("blocks.0.down"("examples/models/blocks.py":16:0)), %out: f32 loc("blocks.0.down"("examples/models/blocks.py":16:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc15)
      linalg.yield %97 : f32 loc(#loc15)
    } -> tensor<64x384xf32> loc(#loc15)
    %expanded_40 = tensor.expand_shape %29 [[0, 1], [2]] output_shape [1, 64, 384] : tensor<64x384xf32> into tensor<1x64x384xf32> loc(#loc17)
    %30 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%transposed, %expanded_40 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("examples/models/blocks.py":28:0), %in_66: f32 loc("blocks.0.down"("examples/models/blocks.py":16:0)), %out: f32 loc("blocks.0"("examples/models/blocks.py":16:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc18)
      linalg.yield %97 : f32 loc(#loc18)
    } -> tensor<1x64x384xf32> loc(#loc18)
    %31 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%30 : tensor<1x64x384xf32>) outs(%4 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.0"("examples/models/blocks.py":16:0)), %out: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %out : f32 loc(#loc19)
      linalg.yield %97 : f32 loc(#loc19)
    } -> tensor<1x64x1xf32> loc(#loc19)
    %32 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%31 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.divf %in, %cst_31 : f32 loc(#loc19)
      linalg.yield %97 : f32 loc(#loc19)
    } -> tensor<1x64x1xf32> loc(#loc19)
    %collapsed_41 = tensor.collapse_shape %32 [[0], [1, 2]] : tensor<1x64x1xf32> into tensor<1x64xf32> loc(#loc19)
    %33 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%collapsed_41 : tensor<1x64xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0))):
      linalg.yield %in : f32 loc(#loc19)
    } -> tensor<1x64x384xf32> loc(#loc19)
    %34 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%30, %33 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.0"("examples/models/blocks.py":16:0)), %in_66: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.subf %in, %in_66 : f32 loc(#loc19)
      linalg.yield %97 : f32 loc(#loc19)
    } -> tensor<1x64x384xf32> loc(#loc19)
    %35 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%34, %34 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.mulf %in, %in_66 : f32 loc(#loc19)
      linalg.yield %97 : f32 loc(#loc19)
    } -> tensor<1x64x384xf32> loc(#loc19)
    %36 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%35 : tensor<1x64x384xf32>) outs(%4 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %out : f32 loc(#loc19)
      linalg.yield %97 : f32 loc(#loc19)
    } -> tensor<1x64x1xf32> loc(#loc19)
    %37 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%36 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.divf %in, %cst_31 : f32 loc(#loc19)
      linalg.yield %97 : f32 loc(#loc19)
    } -> tensor<1x64x1xf32> loc(#loc19)
    %38 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%37 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.truncf %cst_30 : f64 to f32 loc(#loc19)
      %98 = arith.addf %in, %97 : f32 loc(#loc19)
      linalg.yield %98 : f32 loc(#loc19)
    } -> tensor<1x64x1xf32> loc(#loc19)
    %39 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%38 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0))):
      %97 = math.rsqrt %in : f32 loc(#loc19)
      linalg.yield %97 : f32 loc(#loc19)
    } -> tensor<1x64x1xf32> loc(#loc19)
    %collapsed_42 = tensor.collapse_shape %39 [[0], [1, 2]] : tensor<1x64x1xf32> into tensor<1x64xf32> loc(#loc19)
    %40 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%collapsed_42 : tensor<1x64xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0))):
      linalg.yield %in : f32 loc(#loc19)
    } -> tensor<1x64x384xf32> loc(#loc19)
    %41 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%34, %40 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.mulf %in, %in_66 : f32 loc(#loc19)
      linalg.yield %97 : f32 loc(#loc19)
    } -> tensor<1x64x384xf32> loc(#loc19)
    %42 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%41, %cst_5 : tensor<1x64x384xf32>, tensor<384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.mulf %in, %in_66 : f32 loc(#loc19)
      linalg.yield %97 : f32 loc(#loc19)
    } -> tensor<1x64x384xf32> loc(#loc19)
    %43 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%42, %cst_6 : tensor<1x64x384xf32>, tensor<384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.1.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc19)
      linalg.yield %97 : f32 loc(#loc19)
    } -> tensor<1x64x384xf32> loc(#loc19)
    %collapsed_43 = tensor.collapse_shape %43 [[0, 1], [2]] : tensor<1x64x384xf32> into tensor<64x384xf32> loc(#loc20)
    %transposed_44 = linalg.transpose ins(%cst_7 : tensor<1536x384xf32>) outs(%18 : tensor<384x1536xf32>) permutation = [1, 0]  loc(#loc21)
    %44 = linalg.matmul ins(%collapsed_43, %transposed_44 : tensor<64x384xf32>, tensor<384x1536xf32>) outs(%20 : tensor<64x1536xf32>) -> tensor<64x1536xf32> loc(#loc22)
    %45 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%44, %cst_24 : tensor<64x1536xf32>, tensor<64x1536xf32>) outs(%19 : tensor<64x1536xf32>) {
    ^bb0(%in: f32 loc("blocks.1.up"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.1.up"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.1.up"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc23)
      linalg.yield %97 : f32 loc(#loc23)
    } -> tensor<64x1536xf32> loc(#loc23)
    %expanded_45 = tensor.expand_shape %45 [[0, 1], [2]] output_shape [1, 64, 1536] : tensor<64x1536xf32> into tensor<1x64x1536xf32> loc(#loc25)
    %46 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_45 : tensor<1x64x1536xf32>) outs(%23 : tensor<1x64x1536xf32>) {
    ^bb0(%in: f32 loc("blocks.1.up"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.1"("examples/models/blocks.py":15:0))):
      %97 = arith.divf %in, %cst_32 : f32 loc(#loc26)
      %98 = math.erf %97 : f32 loc(#loc26)
      %99 = arith.addf %98, %cst_28 : f32 loc(#loc26)
      %100 = arith.mulf %99, %cst_29 : f32 loc(#loc26)
      %101 = arith.mulf %in, %100 : f32 loc(#loc26)
      linalg.yield %101 : f32 loc(#loc26)
    } -> tensor<1x64x1536xf32> loc(#loc26)
    %collapsed_46 = tensor.collapse_shape %46 [[0, 1], [2]] : tensor<1x64x1536xf32> into tensor<64x1536xf32> loc(#loc27)
    %transposed_47 = linalg.transpose ins(%cst_8 : tensor<384x1536xf32>) outs(%25 : tensor<1536x384xf32>) permutation = [1, 0]  loc(#loc28)
    %47 = linalg.matmul ins(%collapsed_46, %transposed_47 : tensor<64x1536xf32>, tensor<1536x384xf32>) outs(%27 : tensor<64x384xf32>) -> tensor<64x384xf32> loc(#loc29)
    %48 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%47, %cst_23 : tensor<64x384xf32>, tensor<64x384xf32>) outs(%26 : tensor<64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.1.down"("examples/models/blocks.py":16:0)), %in_66: f32 loc("blocks.1.down"("examples/models/blocks.py":16:0)), %out: f32 loc("blocks.1.down"("examples/models/blocks.py":16:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc30)
      linalg.yield %97 : f32 loc(#loc30)
    } -> tensor<64x384xf32> loc(#loc30)
    %expanded_48 = tensor.expand_shape %48 [[0, 1], [2]] output_shape [1, 64, 384] : tensor<64x384xf32> into tensor<1x64x384xf32> loc(#loc32)
    %49 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%30, %expanded_48 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.0"("examples/models/blocks.py":16:0)), %in_66: f32 loc("blocks.1.down"("examples/models/blocks.py":16:0)), %out: f32 loc("blocks.1"("examples/models/blocks.py":16:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc33)
      linalg.yield %97 : f32 loc(#loc33)
    } -> tensor<1x64x384xf32> loc(#loc33)
    %50 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%49 : tensor<1x64x384xf32>) outs(%4 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.1"("examples/models/blocks.py":16:0)), %out: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %out : f32 loc(#loc34)
      linalg.yield %97 : f32 loc(#loc34)
    } -> tensor<1x64x1xf32> loc(#loc34)
    %51 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%50 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.divf %in, %cst_31 : f32 loc(#loc34)
      linalg.yield %97 : f32 loc(#loc34)
    } -> tensor<1x64x1xf32> loc(#loc34)
    %collapsed_49 = tensor.collapse_shape %51 [[0], [1, 2]] : tensor<1x64x1xf32> into tensor<1x64xf32> loc(#loc34)
    %52 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%collapsed_49 : tensor<1x64xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0))):
      linalg.yield %in : f32 loc(#loc34)
    } -> tensor<1x64x384xf32> loc(#loc34)
    %53 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%49, %52 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.1"("examples/models/blocks.py":16:0)), %in_66: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.subf %in, %in_66 : f32 loc(#loc34)
      linalg.yield %97 : f32 loc(#loc34)
    } -> tensor<1x64x384xf32> loc(#loc34)
    %54 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%53, %53 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.mulf %in, %in_66 : f32 loc(#loc34)
      linalg.yield %97 : f32 loc(#loc34)
    } -> tensor<1x64x384xf32> loc(#loc34)
    %55 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%54 : tensor<1x64x384xf32>) outs(%4 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %out : f32 loc(#loc34)
      linalg.yield %97 : f32 loc(#loc34)
    } -> tensor<1x64x1xf32> loc(#loc34)
    %56 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%55 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.divf %in, %cst_31 : f32 loc(#loc34)
      linalg.yield %97 : f32 loc(#loc34)
    } -> tensor<1x64x1xf32> loc(#loc34)
    %57 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%56 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.truncf %cst_30 : f64 to f32 loc(#loc34)
      %98 = arith.addf %in, %97 : f32 loc(#loc34)
      linalg.yield %98 : f32 loc(#loc34)
    } -> tensor<1x64x1xf32> loc(#loc34)
    %58 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%57 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0))):
      %97 = math.rsqrt %in : f32 loc(#loc34)
      linalg.yield %97 : f32 loc(#loc34)
    } -> tensor<1x64x1xf32> loc(#loc34)
    %collapsed_50 = tensor.collapse_shape %58 [[0], [1, 2]] : tensor<1x64x1xf32> into tensor<1x64xf32> loc(#loc34)
    %59 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%collapsed_50 : tensor<1x64xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0))):
      linalg.yield %in : f32 loc(#loc34)
    } -> tensor<1x64x384xf32> loc(#loc34)
    %60 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%53, %59 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.mulf %in, %in_66 : f32 loc(#loc34)
      linalg.yield %97 : f32 loc(#loc34)
    } -> tensor<1x64x384xf32> loc(#loc34)
    %61 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%60, %cst_9 : tensor<1x64x384xf32>, tensor<384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.mulf %in, %in_66 : f32 loc(#loc34)
      linalg.yield %97 : f32 loc(#loc34)
    } -> tensor<1x64x384xf32> loc(#loc34)
    %62 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%61, %cst_10 : tensor<1x64x384xf32>, tensor<384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.2.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc34)
      linalg.yield %97 : f32 loc(#loc34)
    } -> tensor<1x64x384xf32> loc(#loc34)
    %collapsed_51 = tensor.collapse_shape %62 [[0, 1], [2]] : tensor<1x64x384xf32> into tensor<64x384xf32> loc(#loc35)
    %transposed_52 = linalg.transpose ins(%cst_11 : tensor<1536x384xf32>) outs(%18 : tensor<384x1536xf32>) permutation = [1, 0]  loc(#loc36)
    %63 = linalg.matmul ins(%collapsed_51, %transposed_52 : tensor<64x384xf32>, tensor<384x1536xf32>) outs(%20 : tensor<64x1536xf32>) -> tensor<64x1536xf32> loc(#loc37)
    %64 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%63, %cst_22 : tensor<64x1536xf32>, tensor<64x1536xf32>) outs(%19 : tensor<64x1536xf32>) {
    ^bb0(%in: f32 loc("blocks.2.up"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.2.up"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.2.up"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc38)
      linalg.yield %97 : f32 loc(#loc38)
    } -> tensor<64x1536xf32> loc(#loc38)
    %expanded_53 = tensor.expand_shape %64 [[0, 1], [2]] output_shape [1, 64, 1536] : tensor<64x1536xf32> into tensor<1x64x1536xf32> loc(#loc40)
    %65 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_53 : tensor<1x64x1536xf32>) outs(%23 : tensor<1x64x1536xf32>) {
    ^bb0(%in: f32 loc("blocks.2.up"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.2"("examples/models/blocks.py":15:0))):
      %97 = arith.divf %in, %cst_32 : f32 loc(#loc41)
      %98 = math.erf %97 : f32 loc(#loc41)
      %99 = arith.addf %98, %cst_28 : f32 loc(#loc41)
      %100 = arith.mulf %99, %cst_29 : f32 loc(#loc41)
      %101 = arith.mulf %in, %100 : f32 loc(#loc41)
      linalg.yield %101 : f32 loc(#loc41)
    } -> tensor<1x64x1536xf32> loc(#loc41)
    %collapsed_54 = tensor.collapse_shape %65 [[0, 1], [2]] : tensor<1x64x1536xf32> into tensor<64x1536xf32> loc(#loc42)
    %transposed_55 = linalg.transpose ins(%cst_12 : tensor<384x1536xf32>) outs(%25 : tensor<1536x384xf32>) permutation = [1, 0]  loc(#loc43)
    %66 = linalg.matmul ins(%collapsed_54, %transposed_55 : tensor<64x1536xf32>, tensor<1536x384xf32>) outs(%27 : tensor<64x384xf32>) -> tensor<64x384xf32> loc(#loc44)
    %67 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%66, %cst_21 : tensor<64x384xf32>, tensor<64x384xf32>) outs(%26 : tensor<64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.2.down"("examples/models/blocks.py":16:0)), %in_66: f32 loc("blocks.2.down"("examples/models/blocks.py":16:0)), %out: f32 loc("blocks.2.down"("examples/models/blocks.py":16:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc45)
      linalg.yield %97 : f32 loc(#loc45)
    } -> tensor<64x384xf32> loc(#loc45)
    %expanded_56 = tensor.expand_shape %67 [[0, 1], [2]] output_shape [1, 64, 384] : tensor<64x384xf32> into tensor<1x64x384xf32> loc(#loc47)
    %68 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%49, %expanded_56 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.1"("examples/models/blocks.py":16:0)), %in_66: f32 loc("blocks.2.down"("examples/models/blocks.py":16:0)), %out: f32 loc("blocks.2"("examples/models/blocks.py":16:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc48)
      linalg.yield %97 : f32 loc(#loc48)
    } -> tensor<1x64x384xf32> loc(#loc48)
    %69 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%68 : tensor<1x64x384xf32>) outs(%4 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.2"("examples/models/blocks.py":16:0)), %out: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %out : f32 loc(#loc49)
      linalg.yield %97 : f32 loc(#loc49)
    } -> tensor<1x64x1xf32> loc(#loc49)
    %70 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%69 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.divf %in, %cst_31 : f32 loc(#loc49)
      linalg.yield %97 : f32 loc(#loc49)
    } -> tensor<1x64x1xf32> loc(#loc49)
    %collapsed_57 = tensor.collapse_shape %70 [[0], [1, 2]] : tensor<1x64x1xf32> into tensor<1x64xf32> loc(#loc49)
    %71 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%collapsed_57 : tensor<1x64xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0))):
      linalg.yield %in : f32 loc(#loc49)
    } -> tensor<1x64x384xf32> loc(#loc49)
    %72 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%68, %71 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.2"("examples/models/blocks.py":16:0)), %in_66: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.subf %in, %in_66 : f32 loc(#loc49)
      linalg.yield %97 : f32 loc(#loc49)
    } -> tensor<1x64x384xf32> loc(#loc49)
    %73 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%72, %72 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.mulf %in, %in_66 : f32 loc(#loc49)
      linalg.yield %97 : f32 loc(#loc49)
    } -> tensor<1x64x384xf32> loc(#loc49)
    %74 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%73 : tensor<1x64x384xf32>) outs(%4 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %out : f32 loc(#loc49)
      linalg.yield %97 : f32 loc(#loc49)
    } -> tensor<1x64x1xf32> loc(#loc49)
    %75 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%74 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.divf %in, %cst_31 : f32 loc(#loc49)
      linalg.yield %97 : f32 loc(#loc49)
    } -> tensor<1x64x1xf32> loc(#loc49)
    %76 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%75 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.truncf %cst_30 : f64 to f32 loc(#loc49)
      %98 = arith.addf %in, %97 : f32 loc(#loc49)
      linalg.yield %98 : f32 loc(#loc49)
    } -> tensor<1x64x1xf32> loc(#loc49)
    %77 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%76 : tensor<1x64x1xf32>) outs(%3 : tensor<1x64x1xf32>) {
    ^bb0(%in: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0))):
      %97 = math.rsqrt %in : f32 loc(#loc49)
      linalg.yield %97 : f32 loc(#loc49)
    } -> tensor<1x64x1xf32> loc(#loc49)
    %collapsed_58 = tensor.collapse_shape %77 [[0], [1, 2]] : tensor<1x64x1xf32> into tensor<1x64xf32> loc(#loc49)
    %78 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%collapsed_58 : tensor<1x64xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0))):
      linalg.yield %in : f32 loc(#loc49)
    } -> tensor<1x64x384xf32> loc(#loc49)
    %79 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%72, %78 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.mulf %in, %in_66 : f32 loc(#loc49)
      linalg.yield %97 : f32 loc(#loc49)
    } -> tensor<1x64x384xf32> loc(#loc49)
    %80 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%79, %cst_13 : tensor<1x64x384xf32>, tensor<384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.mulf %in, %in_66 : f32 loc(#loc49)
      linalg.yield %97 : f32 loc(#loc49)
    } -> tensor<1x64x384xf32> loc(#loc49)
    %81 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%80, %cst_14 : tensor<1x64x384xf32>, tensor<384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.3.norm"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc49)
      linalg.yield %97 : f32 loc(#loc49)
    } -> tensor<1x64x384xf32> loc(#loc49)
    %collapsed_59 = tensor.collapse_shape %81 [[0, 1], [2]] : tensor<1x64x384xf32> into tensor<64x384xf32> loc(#loc50)
    %transposed_60 = linalg.transpose ins(%cst_15 : tensor<1536x384xf32>) outs(%18 : tensor<384x1536xf32>) permutation = [1, 0]  loc(#loc51)
    %82 = linalg.matmul ins(%collapsed_59, %transposed_60 : tensor<64x384xf32>, tensor<384x1536xf32>) outs(%20 : tensor<64x1536xf32>) -> tensor<64x1536xf32> loc(#loc52)
    %83 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%82, %cst_20 : tensor<64x1536xf32>, tensor<64x1536xf32>) outs(%19 : tensor<64x1536xf32>) {
    ^bb0(%in: f32 loc("blocks.3.up"("examples/models/blocks.py":15:0)), %in_66: f32 loc("blocks.3.up"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.3.up"("examples/models/blocks.py":15:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc53)
      linalg.yield %97 : f32 loc(#loc53)
    } -> tensor<64x1536xf32> loc(#loc53)
    %expanded_61 = tensor.expand_shape %83 [[0, 1], [2]] output_shape [1, 64, 1536] : tensor<64x1536xf32> into tensor<1x64x1536xf32> loc(#loc55)
    %84 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_61 : tensor<1x64x1536xf32>) outs(%23 : tensor<1x64x1536xf32>) {
    ^bb0(%in: f32 loc("blocks.3.up"("examples/models/blocks.py":15:0)), %out: f32 loc("blocks.3"("examples/models/blocks.py":15:0))):
      %97 = arith.divf %in, %cst_32 : f32 loc(#loc56)
      %98 = math.erf %97 : f32 loc(#loc56)
      %99 = arith.addf %98, %cst_28 : f32 loc(#loc56)
      %100 = arith.mulf %99, %cst_29 : f32 loc(#loc56)
      %101 = arith.mulf %in, %100 : f32 loc(#loc56)
      linalg.yield %101 : f32 loc(#loc56)
    } -> tensor<1x64x1536xf32> loc(#loc56)
    %collapsed_62 = tensor.collapse_shape %84 [[0, 1], [2]] : tensor<1x64x1536xf32> into tensor<64x1536xf32> loc(#loc57)
    %transposed_63 = linalg.transpose ins(%cst_16 : tensor<384x1536xf32>) outs(%25 : tensor<1536x384xf32>) permutation = [1, 0]  loc(#loc58)
    %85 = linalg.matmul ins(%collapsed_62, %transposed_63 : tensor<64x1536xf32>, tensor<1536x384xf32>) outs(%27 : tensor<64x384xf32>) -> tensor<64x384xf32> loc(#loc59)
    %86 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%85, %cst_19 : tensor<64x384xf32>, tensor<64x384xf32>) outs(%26 : tensor<64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.3.down"("examples/models/blocks.py":16:0)), %in_66: f32 loc("blocks.3.down"("examples/models/blocks.py":16:0)), %out: f32 loc("blocks.3.down"("examples/models/blocks.py":16:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc60)
      linalg.yield %97 : f32 loc(#loc60)
    } -> tensor<64x384xf32> loc(#loc60)
    %expanded_64 = tensor.expand_shape %86 [[0, 1], [2]] output_shape [1, 64, 384] : tensor<64x384xf32> into tensor<1x64x384xf32> loc(#loc62)
    %87 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%68, %expanded_64 : tensor<1x64x384xf32>, tensor<1x64x384xf32>) outs(%2 : tensor<1x64x384xf32>) {
    ^bb0(%in: f32 loc("blocks.2"("examples/models/blocks.py":16:0)), %in_66: f32 loc("blocks.3.down"("examples/models/blocks.py":16:0)), %out: f32 loc("blocks.3"("examples/models/blocks.py":16:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc63)
      linalg.yield %97 : f32 loc(#loc63)
    } -> tensor<1x64x384xf32> loc(#loc63)
    %88 = tensor.empty() : tensor<1x384xf32> loc(#loc64)
    %89 = linalg.fill ins(%cst_27 : f32) outs(%88 : tensor<1x384xf32>) -> tensor<1x384xf32> loc(#loc64)
    %90 = linalg.generic {indexing_maps = [#map, #map5], iterator_types = ["parallel", "reduction", "parallel"]} ins(%87 : tensor<1x64x384xf32>) outs(%89 : tensor<1x384xf32>) {
    ^bb0(%in: f32 loc("blocks.3"("examples/models/blocks.py":16:0)), %out: f32 loc("examples/models/blocks.py":29:0)):
      %97 = arith.addf %in, %out : f32 loc(#loc64)
      linalg.yield %97 : f32 loc(#loc64)
    } -> tensor<1x384xf32> loc(#loc64)
    %91 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%90 : tensor<1x384xf32>) outs(%88 : tensor<1x384xf32>) {
    ^bb0(%in: f32 loc("examples/models/blocks.py":29:0), %out: f32 loc("examples/models/blocks.py":29:0)):
      %97 = arith.divf %in, %cst_33 : f32 loc(#loc64)
      linalg.yield %97 : f32 loc(#loc64)
    } -> tensor<1x384xf32> loc(#loc64)
    %92 = tensor.empty() : tensor<384x10000xf32> loc(#loc65)
    %transposed_65 = linalg.transpose ins(%cst_17 : tensor<10000x384xf32>) outs(%92 : tensor<384x10000xf32>) permutation = [1, 0]  loc(#loc65)
    %93 = tensor.empty() : tensor<1x10000xf32> loc(#loc66)
    %94 = linalg.fill ins(%cst_27 : f32) outs(%93 : tensor<1x10000xf32>) -> tensor<1x10000xf32> loc(#loc66)
    %95 = linalg.matmul ins(%91, %transposed_65 : tensor<1x384xf32>, tensor<384x10000xf32>) outs(%94 : tensor<1x10000xf32>) -> tensor<1x10000xf32> loc(#loc66)
    %96 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%95, %cst_18 : tensor<1x10000xf32>, tensor<1x10000xf32>) outs(%93 : tensor<1x10000xf32>) {
    ^bb0(%in: f32 loc("head"("examples/models/blocks.py":29:0)), %in_66: f32 loc("head"("examples/models/blocks.py":29:0)), %out: f32 loc("head"("examples/models/blocks.py":29:0))):
      %97 = arith.addf %in, %in_66 : f32 loc(#loc67)
      linalg.yield %97 : f32 loc(#loc67)
    } -> tensor<1x10000xf32> loc(#loc67)
    return %96 : tensor<1x10000xf32> loc(#loc67)
  } loc(#loc1)
} loc(#loc)
#loc = loc(unknown)
#loc3 = loc("examples/models/blocks.py":28:0)
#loc5 = loc("blocks.0.up"("examples/models/blocks.py":15:0))
#loc6 = loc("blocks.0.up"("examples/models/blocks.py":15:0))
#loc7 = loc("blocks.0.up"("examples/models/blocks.py":15:0))
#loc12 = loc("blocks.0.down"("examples/models/blocks.py":16:0))
#loc13 = loc("blocks.0.down"("examples/models/blocks.py":16:0))
#loc14 = loc("blocks.0.down"("examples/models/blocks.py":16:0))
#loc20 = loc("blocks.1.up"("examples/models/blocks.py":15:0))
#loc21 = loc("blocks.1.up"("examples/models/blocks.py":15:0))
#loc22 = loc("blocks.1.up"("examples/models/blocks.py":15:0))
#loc27 = loc("blocks.1.down"("examples/models/blocks.py":16:0))
#loc28 = loc("blocks.1.down"("examples/models/blocks.py":16:0))
#loc29 = loc("blocks.1.down"("examples/models/blocks.py":16:0))
#loc35 = loc("blocks.2.up"("examples/models/blocks.py":15:0))
#loc36 = loc("blocks.2.up"("examples/models/blocks.py":15:0))
#loc37 = loc("blocks.2.up"("examples/models/blocks.py":15:0))
#loc42 = loc("blocks.2.down"("examples/models/blocks.py":16:0))
#loc43 = loc("blocks.2.down"("examples/models/blocks.py":16:0))
#loc44 = loc("blocks.2.down"("examples/models/blocks.py":16:0))
#loc50 = loc("blocks.3.up"("examples/models/blocks.py":15:0))
#loc51 = loc("blocks.3.up"("examples/models/blocks.py":15:0))
#loc52 = loc("blocks.3.up"("examples/models/blocks.py":15:0))
#loc57 = loc("blocks.3.down"("examples/models/blocks.py":16:0))
#loc58 = loc("blocks.3.down"("examples/models/blocks.py":16:0))
#loc59 = loc("blocks.3.down"("examples/models/blocks.py":16:0))
#loc65 = loc("head"("examples/models/blocks.py":29:0))
#loc66 = loc("head"("examples/models/blocks.py":29:0))
