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
  func.func @main(%arg0: tensor<1x?xi64>, %arg1: tensor<1x?xi64>) -> tensor<1x?x64xf32> {
    %c1_i64 = arith.constant 1 : i64
    %c2_i64 = arith.constant 2 : i64
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c-1 = arith.constant -1 : index
    %c512 = arith.constant 512 : index
    %c100 = arith.constant 100 : index
    %c2 = arith.constant 2 : index
    %cst = arith.constant 0.000000e+00 : f64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c3 = arith.constant 3 : index
    %c32_i64 = arith.constant 32 : i64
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
    %cst_30 = arith.constant 6.400000e+01 : f64
    %cst_31 = arith.constant 6.400000e+01 : f32
    %c64_i64 = arith.constant 64 : i64
    %cst_32 = arith.constant 1.41421354 : f32
    %c0_i64 = arith.constant 0 : i64
    %cst_33 = arith.constant dense_resource<torch_tensor_1_512_torch.int64_1> : tensor<1x512xi64>
    %cst_34 = arith.constant dense_resource<torch_tensor_1_512_torch.int64> : tensor<1x512xi64>
    %dim = tensor.dim %arg1, %c1 : tensor<1x?xi64>
    %0 = arith.index_cast %dim : index to i64
    %1 = arith.cmpi slt, %dim, %c0 : index
    %2 = arith.addi %dim, %c512 : index
    %3 = arith.select %1, %2, %dim : index
    %4 = arith.cmpi slt, %3, %c0 : index
    %5 = arith.select %4, %c-1, %3 : index
    %6 = arith.minsi %5, %c512 : index
    %7 = arith.maxsi %6, %c0 : index
    %extracted_slice = tensor.extract_slice %cst_34[0, 0] [1, %7] [1, 1] : tensor<1x512xi64> to tensor<1x?xi64>
    %8 = tensor.empty(%7) : tensor<1x?xi64>
    %9 = linalg.fill ins(%c0_i64 : i64) outs(%8 : tensor<1x?xi64>) -> tensor<1x?xi64>
    %10 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%extracted_slice : tensor<1x?xi64>) outs(%9 : tensor<1x?xi64>) {
    ^bb0(%in: i64, %out: i64):
      %195 = arith.index_cast %in : i64 to index
      %196 = arith.cmpi slt, %195, %c512 : index
      cf.assert %196, "index must be smaller than dim size"
      %197 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %197, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_33[%c0, %195] : tensor<1x512xi64>
      linalg.yield %extracted : i64
    } -> tensor<1x?xi64>
    %11 = arith.cmpi sge, %0, %c0_i64 : i64
    cf.assert %11, "unimplemented: dynamic negative broadcast sizes"
    %12 = tensor.empty(%dim) : tensor<1x?xi64>
    %13 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel"]} outs(%12 : tensor<1x?xi64>) {
    ^bb0(%out: i64):
      %195 = linalg.index 1 : index
      %196 = arith.cmpi eq, %7, %c1 : index
      %197 = arith.select %196, %c0, %195 : index
      %extracted = tensor.extract %10[%c0, %197] : tensor<1x?xi64>
      linalg.yield %extracted : i64
    } -> tensor<1x?xi64>
    %dim_35 = tensor.dim %arg0, %c1 : tensor<1x?xi64>
    %14 = tensor.empty(%dim_35) : tensor<1x?x64xf32>
    %15 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x?xi64>) outs(%14 : tensor<1x?x64xf32>) {
    ^bb0(%in: i64, %out: f32):
      %195 = arith.index_cast %in : i64 to index
      %196 = linalg.index 2 : index
      %197 = arith.cmpi slt, %195, %c100 : index
      cf.assert %197, "index must be smaller than dim size"
      %198 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %198, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_29[%195, %196] : tensor<100x64xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x?x64xf32>
    %16 = tensor.empty(%dim) : tensor<1x?x64xf32>
    %17 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%13 : tensor<1x?xi64>) outs(%16 : tensor<1x?x64xf32>) {
    ^bb0(%in: i64, %out: f32):
      %195 = arith.index_cast %in : i64 to index
      %196 = linalg.index 2 : index
      %197 = arith.cmpi slt, %195, %c2 : index
      cf.assert %197, "index must be smaller than dim size"
      %198 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %198, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_28[%195, %196] : tensor<2x64xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x?x64xf32>
    %18 = arith.cmpi eq, %dim_35, %dim : index
    cf.assert %18, "mismatched size for broadcast"
    %19 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%15, %17 : tensor<1x?x64xf32>, tensor<1x?x64xf32>) outs(%14 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.addf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    %20 = tensor.empty(%7) : tensor<1x?x64xf32>
    %21 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice : tensor<1x?xi64>) outs(%20 : tensor<1x?x64xf32>) {
    ^bb0(%in: i64, %out: f32):
      %195 = arith.index_cast %in : i64 to index
      %196 = linalg.index 2 : index
      %197 = arith.cmpi slt, %195, %c512 : index
      cf.assert %197, "index must be smaller than dim size"
      %198 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %198, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_27[%195, %196] : tensor<512x64xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x?x64xf32>
    %22 = arith.cmpi eq, %dim_35, %7 : index
    cf.assert %22, "mismatched size for broadcast"
    %23 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%19, %21 : tensor<1x?x64xf32>, tensor<1x?x64xf32>) outs(%14 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.addf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    %24 = tensor.empty(%dim_35) : tensor<1x?x64xf64>
    %25 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%23 : tensor<1x?x64xf32>) outs(%24 : tensor<1x?x64xf64>) {
    ^bb0(%in: f32, %out: f64):
      %195 = arith.extf %in : f32 to f64
      linalg.yield %195 : f64
    } -> tensor<1x?x64xf64>
    %26 = tensor.empty(%dim_35) : tensor<1x?x1xf64>
    %27 = linalg.fill ins(%cst : f64) outs(%26 : tensor<1x?x1xf64>) -> tensor<1x?x1xf64>
    %28 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%25 : tensor<1x?x64xf64>) outs(%27 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %195 = arith.addf %in, %out : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x1xf64>
    %29 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%28 : tensor<1x?x1xf64>) outs(%26 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %195 = arith.divf %in, %cst_30 : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x1xf64>
    %30 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%25, %29 : tensor<1x?x64xf64>, tensor<1x?x1xf64>) outs(%24 : tensor<1x?x64xf64>) {
    ^bb0(%in: f64, %in_70: f64, %out: f64):
      %195 = arith.subf %in, %in_70 : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x64xf64>
    %31 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%30, %30 : tensor<1x?x64xf64>, tensor<1x?x64xf64>) outs(%24 : tensor<1x?x64xf64>) {
    ^bb0(%in: f64, %in_70: f64, %out: f64):
      %195 = arith.mulf %in, %in_70 : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x64xf64>
    %32 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%31 : tensor<1x?x64xf64>) outs(%27 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %195 = arith.addf %in, %out : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x1xf64>
    %33 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%32 : tensor<1x?x1xf64>) outs(%26 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %195 = arith.divf %in, %cst_30 : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x1xf64>
    %34 = tensor.empty(%dim_35) : tensor<1x?x1xf32>
    %35 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%33 : tensor<1x?x1xf64>) outs(%34 : tensor<1x?x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %195 = arith.truncf %in : f64 to f32
      linalg.yield %195 : f32
    } -> tensor<1x?x1xf32>
    %36 = linalg.fill ins(%cst_0 : f32) outs(%34 : tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
    %37 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%23 : tensor<1x?x64xf32>) outs(%36 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = arith.addf %in, %out : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x1xf32>
    %38 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%37 : tensor<1x?x1xf32>) outs(%34 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = arith.divf %in, %cst_31 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x1xf32>
    %39 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%35 : tensor<1x?x1xf32>) outs(%34 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = arith.truncf %cst_26 : f64 to f32
      %196 = arith.addf %in, %195 : f32
      linalg.yield %196 : f32
    } -> tensor<1x?x1xf32>
    %40 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%39 : tensor<1x?x1xf32>) outs(%34 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = math.rsqrt %in : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x1xf32>
    %41 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%23, %38 : tensor<1x?x64xf32>, tensor<1x?x1xf32>) outs(%14 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.subf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    %42 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%41, %40 : tensor<1x?x64xf32>, tensor<1x?x1xf32>) outs(%14 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.mulf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    %43 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%42, %cst_25 : tensor<1x?x64xf32>, tensor<64xf32>) outs(%14 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.mulf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    %44 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%43, %cst_24 : tensor<1x?x64xf32>, tensor<64xf32>) outs(%14 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.addf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    %45 = tensor.empty(%dim) : tensor<1x?xi1>
    %46 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg1 : tensor<1x?xi64>) outs(%45 : tensor<1x?xi1>) {
    ^bb0(%in: i64, %out: i1):
      %195 = arith.cmpi ne, %in, %c0_i64 : i64
      linalg.yield %195 : i1
    } -> tensor<1x?xi1>
    %47 = tensor.empty() : tensor<1xi64>
    %48 = linalg.generic {indexing_maps = [#map5], iterator_types = ["parallel"]} outs(%47 : tensor<1xi64>) {
    ^bb0(%out: i64):
      linalg.yield %c0_i64 : i64
    } -> tensor<1xi64>
    %49 = tensor.empty(%dim) : tensor<?xi64>
    %50 = linalg.generic {indexing_maps = [#map5], iterator_types = ["parallel"]} outs(%49 : tensor<?xi64>) {
    ^bb0(%out: i64):
      %195 = linalg.index 0 : index
      %196 = arith.index_cast %195 : index to i64
      linalg.yield %196 : i64
    } -> tensor<?xi64>
    %expanded = tensor.expand_shape %48 [[0, 1, 2, 3]] output_shape [1, 1, 1, 1] : tensor<1xi64> into tensor<1x1x1x1xi64>
    %expanded_36 = tensor.expand_shape %50 [[0, 1, 2, 3]] output_shape [1, 1, %dim, 1] : tensor<?xi64> into tensor<1x1x?x1xi64>
    %expanded_37 = tensor.expand_shape %50 [[0, 1, 2, 3]] output_shape [1, 1, 1, %dim] : tensor<?xi64> into tensor<1x1x1x?xi64>
    %51 = tensor.empty(%dim) : tensor<1x1x?x1xi1>
    %52 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_36 : tensor<1x1x?x1xi64>) outs(%51 : tensor<1x1x?x1xi1>) {
    ^bb0(%in: i64, %out: i1):
      %195 = arith.cmpi sge, %in, %c0_i64 : i64
      linalg.yield %195 : i1
    } -> tensor<1x1x?x1xi1>
    %53 = linalg.generic {indexing_maps = [#map7, #map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_6, %52 : tensor<i1>, tensor<1x1x?x1xi1>) outs(%51 : tensor<1x1x?x1xi1>) {
    ^bb0(%in: i1, %in_70: i1, %out: i1):
      %195 = arith.andi %in, %in_70 : i1
      linalg.yield %195 : i1
    } -> tensor<1x1x?x1xi1>
    %dim_38 = tensor.dim %expanded_37, %c3 : tensor<1x1x1x?xi64>
    %54 = tensor.empty(%dim_38) : tensor<1x1x1x?xi1>
    %55 = linalg.generic {indexing_maps = [#map8, #map9, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded, %expanded_37 : tensor<1x1x1x1xi64>, tensor<1x1x1x?xi64>) outs(%54 : tensor<1x1x1x?xi1>) {
    ^bb0(%in: i64, %in_70: i64, %out: i1):
      %195 = arith.cmpi slt, %in, %c0_i64 : i64
      %196 = arith.addi %in, %c1_i64 : i64
      %197 = arith.select %195, %196, %in : i64
      %198 = arith.index_cast %197 : i64 to index
      %199 = arith.cmpi slt, %in_70, %c0_i64 : i64
      %200 = arith.addi %in_70, %0 : i64
      %201 = arith.select %199, %200, %in_70 : i64
      %202 = arith.index_cast %201 : i64 to index
      %extracted = tensor.extract %46[%198, %202] : tensor<1x?xi1>
      linalg.yield %extracted : i1
    } -> tensor<1x1x1x?xi1>
    %56 = tensor.empty(%dim, %dim_38) : tensor<1x1x?x?xi1>
    %57 = linalg.generic {indexing_maps = [#map10, #map11, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%53, %55 : tensor<1x1x?x1xi1>, tensor<1x1x1x?xi1>) outs(%56 : tensor<1x1x?x?xi1>) {
    ^bb0(%in: i1, %in_70: i1, %out: i1):
      %195 = arith.andi %in, %in_70 : i1
      linalg.yield %195 : i1
    } -> tensor<1x1x?x?xi1>
    cf.assert %11, "unimplemented: dynamic negative broadcast sizes"
    cf.assert %11, "unimplemented: dynamic negative broadcast sizes"
    %58 = tensor.empty(%dim, %dim) : tensor<1x1x?x?xi1>
    %59 = linalg.generic {indexing_maps = [#map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%58 : tensor<1x1x?x?xi1>) {
    ^bb0(%out: i1):
      %195 = linalg.index 2 : index
      %196 = linalg.index 3 : index
      %197 = arith.cmpi eq, %dim, %c1 : index
      %198 = arith.select %197, %c0, %195 : index
      %199 = arith.cmpi eq, %dim_38, %c1 : index
      %200 = arith.select %199, %c0, %196 : index
      %extracted = tensor.extract %57[%c0, %c0, %198, %200] : tensor<1x1x?x?xi1>
      linalg.yield %extracted : i1
    } -> tensor<1x1x?x?xi1>
    %collapsed = tensor.collapse_shape %44 [[0, 1], [2]] : tensor<1x?x64xf32> into tensor<?x64xf32>
    %60 = tensor.empty() : tensor<64x64xf32>
    %transposed = linalg.transpose ins(%cst_23 : tensor<64x64xf32>) outs(%60 : tensor<64x64xf32>) permutation = [1, 0] 
    %61 = tensor.empty(%dim_35) : tensor<?x64xf32>
    %62 = linalg.fill ins(%cst_0 : f32) outs(%61 : tensor<?x64xf32>) -> tensor<?x64xf32>
    %63 = linalg.matmul ins(%collapsed, %transposed : tensor<?x64xf32>, tensor<64x64xf32>) outs(%62 : tensor<?x64xf32>) -> tensor<?x64xf32>
    cf.assert %11, "negative values not allowed in new dimensions"
    %64 = tensor.empty(%dim) : tensor<?x64xf32>
    %65 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_22 : tensor<64xf32>) outs(%64 : tensor<?x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<?x64xf32>
    cf.assert %18, "mismatched size for broadcast"
    %66 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%63, %65 : tensor<?x64xf32>, tensor<?x64xf32>) outs(%61 : tensor<?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.addf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<?x64xf32>
    %expanded_39 = tensor.expand_shape %66 [[0, 1], [2]] output_shape [1, %dim_35, 64] : tensor<?x64xf32> into tensor<1x?x64xf32>
    %67 = arith.cmpi slt, %0, %c0_i64 : i64
    %68 = arith.select %67, %c1_i64, %0 : i64
    %69 = arith.extui %67 : i1 to i64
    %70 = arith.addi %69, %c1_i64 : i64
    %71 = arith.muli %68, %c32_i64 : i64
    %72 = arith.cmpi sle, %70, %c1_i64 : i64
    cf.assert %72, "must have at most one inferred (negative) dimension"
    %73 = arith.index_cast %dim_35 : index to i64
    %74 = arith.muli %73, %c64_i64 : i64
    %75 = arith.divsi %74, %71 : i64
    %76 = arith.select %67, %75, %0 : i64
    %from_elements = tensor.from_elements %c1_i64, %76, %75, %c32_i64 : tensor<4xi64>
    %reshape = tensor.reshape %expanded_39(%from_elements) : (tensor<1x?x64xf32>, tensor<4xi64>) -> tensor<1x?x2x32xf32>
    %77 = arith.index_cast %76 : i64 to index
    %78 = tensor.empty(%77) : tensor<1x2x?x32xf32>
    %transposed_40 = linalg.transpose ins(%reshape : tensor<1x?x2x32xf32>) outs(%78 : tensor<1x2x?x32xf32>) permutation = [0, 2, 1, 3] 
    %transposed_41 = linalg.transpose ins(%cst_21 : tensor<64x64xf32>) outs(%60 : tensor<64x64xf32>) permutation = [1, 0] 
    %79 = linalg.matmul ins(%collapsed, %transposed_41 : tensor<?x64xf32>, tensor<64x64xf32>) outs(%62 : tensor<?x64xf32>) -> tensor<?x64xf32>
    cf.assert %11, "negative values not allowed in new dimensions"
    %80 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_20 : tensor<64xf32>) outs(%64 : tensor<?x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<?x64xf32>
    cf.assert %18, "mismatched size for broadcast"
    %81 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%79, %80 : tensor<?x64xf32>, tensor<?x64xf32>) outs(%61 : tensor<?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.addf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<?x64xf32>
    %expanded_42 = tensor.expand_shape %81 [[0, 1], [2]] output_shape [1, %dim_35, 64] : tensor<?x64xf32> into tensor<1x?x64xf32>
    cf.assert %72, "must have at most one inferred (negative) dimension"
    %reshape_43 = tensor.reshape %expanded_42(%from_elements) : (tensor<1x?x64xf32>, tensor<4xi64>) -> tensor<1x?x2x32xf32>
    %transposed_44 = linalg.transpose ins(%cst_19 : tensor<64x64xf32>) outs(%60 : tensor<64x64xf32>) permutation = [1, 0] 
    %82 = linalg.matmul ins(%collapsed, %transposed_44 : tensor<?x64xf32>, tensor<64x64xf32>) outs(%62 : tensor<?x64xf32>) -> tensor<?x64xf32>
    cf.assert %11, "negative values not allowed in new dimensions"
    %83 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_18 : tensor<64xf32>) outs(%64 : tensor<?x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<?x64xf32>
    cf.assert %18, "mismatched size for broadcast"
    %84 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%82, %83 : tensor<?x64xf32>, tensor<?x64xf32>) outs(%61 : tensor<?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.addf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<?x64xf32>
    %expanded_45 = tensor.expand_shape %84 [[0, 1], [2]] output_shape [1, %dim_35, 64] : tensor<?x64xf32> into tensor<1x?x64xf32>
    cf.assert %72, "must have at most one inferred (negative) dimension"
    %reshape_46 = tensor.reshape %expanded_45(%from_elements) : (tensor<1x?x64xf32>, tensor<4xi64>) -> tensor<1x?x2x32xf32>
    %transposed_47 = linalg.transpose ins(%reshape_46 : tensor<1x?x2x32xf32>) outs(%78 : tensor<1x2x?x32xf32>) permutation = [0, 2, 1, 3] 
    %85 = tensor.empty(%77) : tensor<1x2x32x?xf32>
    %transposed_48 = linalg.transpose ins(%reshape_43 : tensor<1x?x2x32xf32>) outs(%85 : tensor<1x2x32x?xf32>) permutation = [0, 2, 3, 1] 
    cf.assert %11, "unimplemented: dynamic negative broadcast sizes"
    %86 = tensor.empty(%dim) : tensor<1x2x?x32xf32>
    %87 = linalg.generic {indexing_maps = [#map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%86 : tensor<1x2x?x32xf32>) {
    ^bb0(%out: f32):
      %195 = linalg.index 1 : index
      %196 = linalg.index 2 : index
      %197 = linalg.index 3 : index
      %198 = arith.cmpi eq, %77, %c1 : index
      %199 = arith.select %198, %c0, %196 : index
      %extracted = tensor.extract %transposed_40[%c0, %195, %199, %197] : tensor<1x2x?x32xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x2x?x32xf32>
    %collapsed_49 = tensor.collapse_shape %87 [[0, 1], [2], [3]] : tensor<1x2x?x32xf32> into tensor<2x?x32xf32>
    cf.assert %11, "unimplemented: dynamic negative broadcast sizes"
    %88 = tensor.empty(%dim) : tensor<1x2x32x?xf32>
    %89 = linalg.generic {indexing_maps = [#map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%88 : tensor<1x2x32x?xf32>) {
    ^bb0(%out: f32):
      %195 = linalg.index 1 : index
      %196 = linalg.index 2 : index
      %197 = linalg.index 3 : index
      %198 = arith.cmpi eq, %77, %c1 : index
      %199 = arith.select %198, %c0, %197 : index
      %extracted = tensor.extract %transposed_48[%c0, %195, %196, %199] : tensor<1x2x32x?xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x2x32x?xf32>
    %collapsed_50 = tensor.collapse_shape %89 [[0, 1], [2], [3]] : tensor<1x2x32x?xf32> into tensor<2x32x?xf32>
    %90 = tensor.empty(%dim, %dim) : tensor<2x?x?xf32>
    %91 = linalg.fill ins(%cst_0 : f32) outs(%90 : tensor<2x?x?xf32>) -> tensor<2x?x?xf32>
    %92 = linalg.batch_matmul ins(%collapsed_49, %collapsed_50 : tensor<2x?x32xf32>, tensor<2x32x?xf32>) outs(%91 : tensor<2x?x?xf32>) -> tensor<2x?x?xf32>
    %93 = arith.muli %0, %c2_i64 : i64
    %94 = arith.select %67, %c2_i64, %93 : i64
    %95 = arith.muli %94, %0 : i64
    %96 = arith.select %67, %c2_i64, %95 : i64
    %97 = arith.select %67, %70, %69 : i64
    %98 = arith.cmpi sle, %97, %c1_i64 : i64
    cf.assert %98, "must have at most one inferred (negative) dimension"
    %99 = arith.muli %93, %0 : i64
    %100 = arith.divsi %99, %96 : i64
    %101 = arith.select %67, %100, %0 : i64
    %from_elements_51 = tensor.from_elements %c1_i64, %c2_i64, %101, %101 : tensor<4xi64>
    %reshape_52 = tensor.reshape %92(%from_elements_51) : (tensor<2x?x?xf32>, tensor<4xi64>) -> tensor<1x2x?x?xf32>
    %102 = arith.index_cast %101 : i64 to index
    %103 = tensor.empty(%102, %102) : tensor<1x2x?x?xf32>
    %104 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%reshape_52 : tensor<1x2x?x?xf32>) outs(%103 : tensor<1x2x?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = arith.truncf %cst_17 : f64 to f32
      %196 = arith.mulf %in, %195 : f32
      linalg.yield %196 : f32
    } -> tensor<1x2x?x?xf32>
    %105 = tensor.empty(%dim, %dim) : tensor<1x1x?x?xf32>
    %106 = linalg.generic {indexing_maps = [#map6, #map7, #map7, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%59, %cst_4, %cst_5 : tensor<1x1x?x?xi1>, tensor<f32>, tensor<f32>) outs(%105 : tensor<1x1x?x?xf32>) {
    ^bb0(%in: i1, %in_70: f32, %in_71: f32, %out: f32):
      %195 = arith.select %in, %in_70, %in_71 : f32
      linalg.yield %195 : f32
    } -> tensor<1x1x?x?xf32>
    %107 = arith.cmpi eq, %102, %dim : index
    cf.assert %107, "mismatched size for broadcast"
    cf.assert %107, "mismatched size for broadcast"
    %108 = linalg.generic {indexing_maps = [#map6, #map13, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%104, %106 : tensor<1x2x?x?xf32>, tensor<1x1x?x?xf32>) outs(%103 : tensor<1x2x?x?xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.addf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x2x?x?xf32>
    %109 = tensor.empty(%102) : tensor<1x2x?xi64>
    %110 = linalg.fill ins(%c0_i64 : i64) outs(%109 : tensor<1x2x?xi64>) -> tensor<1x2x?xi64>
    %111 = tensor.empty(%102) : tensor<1x2x?xf32>
    %112 = linalg.fill ins(%cst_1 : f32) outs(%111 : tensor<1x2x?xf32>) -> tensor<1x2x?xf32>
    %113:2 = linalg.generic {indexing_maps = [#map6, #map14, #map14], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%108 : tensor<1x2x?x?xf32>) outs(%112, %110 : tensor<1x2x?xf32>, tensor<1x2x?xi64>) {
    ^bb0(%in: f32, %out: f32, %out_70: i64):
      %195 = linalg.index 3 : index
      %196 = arith.index_cast %195 : index to i64
      %197 = arith.maximumf %in, %out : f32
      %198 = arith.cmpf ogt, %in, %out : f32
      %199 = arith.select %198, %196, %out_70 : i64
      linalg.yield %197, %199 : f32, i64
    } -> (tensor<1x2x?xf32>, tensor<1x2x?xi64>)
    %expanded_53 = tensor.expand_shape %113#0 [[0], [1], [2, 3]] output_shape [1, 2, %102, 1] : tensor<1x2x?xf32> into tensor<1x2x?x1xf32>
    %114 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%108, %expanded_53 : tensor<1x2x?x?xf32>, tensor<1x2x?x1xf32>) outs(%103 : tensor<1x2x?x?xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.subf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x2x?x?xf32>
    %115 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%114 : tensor<1x2x?x?xf32>) outs(%103 : tensor<1x2x?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = math.exp %in : f32
      linalg.yield %195 : f32
    } -> tensor<1x2x?x?xf32>
    %116 = tensor.empty(%102) : tensor<1x2x?x1xf32>
    %117 = linalg.fill ins(%cst_0 : f32) outs(%116 : tensor<1x2x?x1xf32>) -> tensor<1x2x?x1xf32>
    %118 = linalg.generic {indexing_maps = [#map6, #map10], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%115 : tensor<1x2x?x?xf32>) outs(%117 : tensor<1x2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = arith.addf %in, %out : f32
      linalg.yield %195 : f32
    } -> tensor<1x2x?x1xf32>
    %119 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%115, %118 : tensor<1x2x?x?xf32>, tensor<1x2x?x1xf32>) outs(%103 : tensor<1x2x?x?xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.divf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x2x?x?xf32>
    cf.assert %11, "unimplemented: dynamic negative broadcast sizes"
    cf.assert %11, "unimplemented: dynamic negative broadcast sizes"
    %120 = tensor.empty(%dim, %dim) : tensor<1x2x?x?xf32>
    %121 = linalg.generic {indexing_maps = [#map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%120 : tensor<1x2x?x?xf32>) {
    ^bb0(%out: f32):
      %195 = linalg.index 1 : index
      %196 = linalg.index 2 : index
      %197 = linalg.index 3 : index
      %198 = arith.cmpi eq, %102, %c1 : index
      %199 = arith.select %198, %c0, %196 : index
      %200 = arith.select %198, %c0, %197 : index
      %extracted = tensor.extract %119[%c0, %195, %199, %200] : tensor<1x2x?x?xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x2x?x?xf32>
    cf.assert %98, "must have at most one inferred (negative) dimension"
    %from_elements_54 = tensor.from_elements %c2_i64, %101, %101 : tensor<3xi64>
    %reshape_55 = tensor.reshape %121(%from_elements_54) : (tensor<1x2x?x?xf32>, tensor<3xi64>) -> tensor<2x?x?xf32>
    cf.assert %11, "unimplemented: dynamic negative broadcast sizes"
    %122 = linalg.generic {indexing_maps = [#map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%86 : tensor<1x2x?x32xf32>) {
    ^bb0(%out: f32):
      %195 = linalg.index 1 : index
      %196 = linalg.index 2 : index
      %197 = linalg.index 3 : index
      %198 = arith.cmpi eq, %77, %c1 : index
      %199 = arith.select %198, %c0, %196 : index
      %extracted = tensor.extract %transposed_47[%c0, %195, %199, %197] : tensor<1x2x?x32xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x2x?x32xf32>
    %collapsed_56 = tensor.collapse_shape %122 [[0, 1], [2], [3]] : tensor<1x2x?x32xf32> into tensor<2x?x32xf32>
    %123 = arith.cmpi eq, %101, %0 : i64
    cf.assert %123, "mismatching contracting dimension"
    %124 = tensor.empty(%102) : tensor<2x?x32xf32>
    %125 = linalg.fill ins(%cst_0 : f32) outs(%124 : tensor<2x?x32xf32>) -> tensor<2x?x32xf32>
    %126 = linalg.batch_matmul ins(%reshape_55, %collapsed_56 : tensor<2x?x?xf32>, tensor<2x?x32xf32>) outs(%125 : tensor<2x?x32xf32>) -> tensor<2x?x32xf32>
    %expanded_57 = tensor.expand_shape %126 [[0, 1], [2], [3]] output_shape [1, 2, %102, 32] : tensor<2x?x32xf32> into tensor<1x2x?x32xf32>
    %127 = arith.select %67, %c2_i64, %c1_i64 : i64
    %128 = arith.cmpi sle, %127, %c1_i64 : i64
    cf.assert %128, "must have at most one inferred (negative) dimension"
    %129 = arith.muli %101, %c64_i64 : i64
    %130 = arith.divsi %129, %71 : i64
    %131 = arith.select %67, %130, %0 : i64
    %from_elements_58 = tensor.from_elements %c1_i64, %130, %131, %c32_i64 : tensor<4xi64>
    %reshape_59 = tensor.reshape %expanded_57(%from_elements_58) : (tensor<1x2x?x32xf32>, tensor<4xi64>) -> tensor<1x2x?x32xf32>
    %132 = arith.index_cast %131 : i64 to index
    %133 = tensor.empty(%132) : tensor<1x?x2x32xf32>
    %transposed_60 = linalg.transpose ins(%reshape_59 : tensor<1x2x?x32xf32>) outs(%133 : tensor<1x?x2x32xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_61 = tensor.collapse_shape %transposed_60 [[0, 1], [2, 3]] : tensor<1x?x2x32xf32> into tensor<?x64xf32>
    %transposed_62 = linalg.transpose ins(%cst_16 : tensor<64x64xf32>) outs(%60 : tensor<64x64xf32>) permutation = [1, 0] 
    %134 = arith.index_cast %131 : i64 to index
    %135 = tensor.empty(%134) : tensor<?x64xf32>
    %136 = linalg.fill ins(%cst_0 : f32) outs(%135 : tensor<?x64xf32>) -> tensor<?x64xf32>
    %137 = linalg.matmul ins(%collapsed_61, %transposed_62 : tensor<?x64xf32>, tensor<64x64xf32>) outs(%136 : tensor<?x64xf32>) -> tensor<?x64xf32>
    cf.assert %11, "negative values not allowed in new dimensions"
    %138 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_15 : tensor<64xf32>) outs(%64 : tensor<?x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<?x64xf32>
    %139 = arith.cmpi eq, %134, %dim : index
    cf.assert %139, "mismatched size for broadcast"
    %140 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%137, %138 : tensor<?x64xf32>, tensor<?x64xf32>) outs(%135 : tensor<?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.addf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<?x64xf32>
    %expanded_63 = tensor.expand_shape %140 [[0, 1], [2]] output_shape [1, %134, 64] : tensor<?x64xf32> into tensor<1x?x64xf32>
    %141 = arith.cmpi eq, %134, %dim_35 : index
    cf.assert %141, "mismatched size for broadcast"
    %142 = tensor.empty(%134) : tensor<1x?x64xf32>
    %143 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_63, %44 : tensor<1x?x64xf32>, tensor<1x?x64xf32>) outs(%142 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.addf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    %144 = tensor.empty(%134) : tensor<1x?x64xf64>
    %145 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%143 : tensor<1x?x64xf32>) outs(%144 : tensor<1x?x64xf64>) {
    ^bb0(%in: f32, %out: f64):
      %195 = arith.extf %in : f32 to f64
      linalg.yield %195 : f64
    } -> tensor<1x?x64xf64>
    %146 = tensor.empty(%134) : tensor<1x?x1xf64>
    %147 = linalg.fill ins(%cst : f64) outs(%146 : tensor<1x?x1xf64>) -> tensor<1x?x1xf64>
    %148 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%145 : tensor<1x?x64xf64>) outs(%147 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %195 = arith.addf %in, %out : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x1xf64>
    %149 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%148 : tensor<1x?x1xf64>) outs(%146 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %195 = arith.divf %in, %cst_30 : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x1xf64>
    %150 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%145, %149 : tensor<1x?x64xf64>, tensor<1x?x1xf64>) outs(%144 : tensor<1x?x64xf64>) {
    ^bb0(%in: f64, %in_70: f64, %out: f64):
      %195 = arith.subf %in, %in_70 : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x64xf64>
    %151 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%150, %150 : tensor<1x?x64xf64>, tensor<1x?x64xf64>) outs(%144 : tensor<1x?x64xf64>) {
    ^bb0(%in: f64, %in_70: f64, %out: f64):
      %195 = arith.mulf %in, %in_70 : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x64xf64>
    %152 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%151 : tensor<1x?x64xf64>) outs(%147 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %195 = arith.addf %in, %out : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x1xf64>
    %153 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%152 : tensor<1x?x1xf64>) outs(%146 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %195 = arith.divf %in, %cst_30 : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x1xf64>
    %154 = tensor.empty(%134) : tensor<1x?x1xf32>
    %155 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%153 : tensor<1x?x1xf64>) outs(%154 : tensor<1x?x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %195 = arith.truncf %in : f64 to f32
      linalg.yield %195 : f32
    } -> tensor<1x?x1xf32>
    %156 = linalg.fill ins(%cst_0 : f32) outs(%154 : tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
    %157 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%143 : tensor<1x?x64xf32>) outs(%156 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = arith.addf %in, %out : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x1xf32>
    %158 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%157 : tensor<1x?x1xf32>) outs(%154 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = arith.divf %in, %cst_31 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x1xf32>
    %159 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%155 : tensor<1x?x1xf32>) outs(%154 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = arith.truncf %cst_26 : f64 to f32
      %196 = arith.addf %in, %195 : f32
      linalg.yield %196 : f32
    } -> tensor<1x?x1xf32>
    %160 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%159 : tensor<1x?x1xf32>) outs(%154 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = math.rsqrt %in : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x1xf32>
    %161 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%143, %158 : tensor<1x?x64xf32>, tensor<1x?x1xf32>) outs(%142 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.subf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    %162 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%161, %160 : tensor<1x?x64xf32>, tensor<1x?x1xf32>) outs(%142 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.mulf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    %163 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%162, %cst_14 : tensor<1x?x64xf32>, tensor<64xf32>) outs(%142 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.mulf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    %164 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%163, %cst_13 : tensor<1x?x64xf32>, tensor<64xf32>) outs(%142 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.addf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    %collapsed_64 = tensor.collapse_shape %164 [[0, 1], [2]] : tensor<1x?x64xf32> into tensor<?x64xf32>
    %165 = tensor.empty() : tensor<64x128xf32>
    %transposed_65 = linalg.transpose ins(%cst_12 : tensor<128x64xf32>) outs(%165 : tensor<64x128xf32>) permutation = [1, 0] 
    %166 = tensor.empty(%134) : tensor<?x128xf32>
    %167 = linalg.fill ins(%cst_0 : f32) outs(%166 : tensor<?x128xf32>) -> tensor<?x128xf32>
    %168 = linalg.matmul ins(%collapsed_64, %transposed_65 : tensor<?x64xf32>, tensor<64x128xf32>) outs(%167 : tensor<?x128xf32>) -> tensor<?x128xf32>
    cf.assert %11, "negative values not allowed in new dimensions"
    %169 = tensor.empty(%dim) : tensor<?x128xf32>
    %170 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_11 : tensor<128xf32>) outs(%169 : tensor<?x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<?x128xf32>
    cf.assert %139, "mismatched size for broadcast"
    %171 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%168, %170 : tensor<?x128xf32>, tensor<?x128xf32>) outs(%166 : tensor<?x128xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.addf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<?x128xf32>
    %expanded_66 = tensor.expand_shape %171 [[0, 1], [2]] output_shape [1, %134, 128] : tensor<?x128xf32> into tensor<1x?x128xf32>
    %172 = tensor.empty(%134) : tensor<1x?x128xf32>
    %173 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_66 : tensor<1x?x128xf32>) outs(%172 : tensor<1x?x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = arith.divf %in, %cst_32 : f32
      %196 = math.erf %195 : f32
      %197 = arith.addf %196, %cst_2 : f32
      %198 = arith.mulf %197, %cst_3 : f32
      %199 = arith.mulf %in, %198 : f32
      linalg.yield %199 : f32
    } -> tensor<1x?x128xf32>
    %collapsed_67 = tensor.collapse_shape %173 [[0, 1], [2]] : tensor<1x?x128xf32> into tensor<?x128xf32>
    %174 = tensor.empty() : tensor<128x64xf32>
    %transposed_68 = linalg.transpose ins(%cst_10 : tensor<64x128xf32>) outs(%174 : tensor<128x64xf32>) permutation = [1, 0] 
    %175 = linalg.matmul ins(%collapsed_67, %transposed_68 : tensor<?x128xf32>, tensor<128x64xf32>) outs(%136 : tensor<?x64xf32>) -> tensor<?x64xf32>
    cf.assert %11, "negative values not allowed in new dimensions"
    %176 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_9 : tensor<64xf32>) outs(%64 : tensor<?x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<?x64xf32>
    cf.assert %139, "mismatched size for broadcast"
    %177 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%175, %176 : tensor<?x64xf32>, tensor<?x64xf32>) outs(%135 : tensor<?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.addf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<?x64xf32>
    %expanded_69 = tensor.expand_shape %177 [[0, 1], [2]] output_shape [1, %134, 64] : tensor<?x64xf32> into tensor<1x?x64xf32>
    %178 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_69, %164 : tensor<1x?x64xf32>, tensor<1x?x64xf32>) outs(%142 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.addf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    %179 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%178 : tensor<1x?x64xf32>) outs(%144 : tensor<1x?x64xf64>) {
    ^bb0(%in: f32, %out: f64):
      %195 = arith.extf %in : f32 to f64
      linalg.yield %195 : f64
    } -> tensor<1x?x64xf64>
    %180 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%179 : tensor<1x?x64xf64>) outs(%147 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %195 = arith.addf %in, %out : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x1xf64>
    %181 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%180 : tensor<1x?x1xf64>) outs(%146 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %195 = arith.divf %in, %cst_30 : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x1xf64>
    %182 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%179, %181 : tensor<1x?x64xf64>, tensor<1x?x1xf64>) outs(%144 : tensor<1x?x64xf64>) {
    ^bb0(%in: f64, %in_70: f64, %out: f64):
      %195 = arith.subf %in, %in_70 : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x64xf64>
    %183 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%182, %182 : tensor<1x?x64xf64>, tensor<1x?x64xf64>) outs(%144 : tensor<1x?x64xf64>) {
    ^bb0(%in: f64, %in_70: f64, %out: f64):
      %195 = arith.mulf %in, %in_70 : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x64xf64>
    %184 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%183 : tensor<1x?x64xf64>) outs(%147 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %195 = arith.addf %in, %out : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x1xf64>
    %185 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%184 : tensor<1x?x1xf64>) outs(%146 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %195 = arith.divf %in, %cst_30 : f64
      linalg.yield %195 : f64
    } -> tensor<1x?x1xf64>
    %186 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%185 : tensor<1x?x1xf64>) outs(%154 : tensor<1x?x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %195 = arith.truncf %in : f64 to f32
      linalg.yield %195 : f32
    } -> tensor<1x?x1xf32>
    %187 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%178 : tensor<1x?x64xf32>) outs(%156 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = arith.addf %in, %out : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x1xf32>
    %188 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%187 : tensor<1x?x1xf32>) outs(%154 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = arith.divf %in, %cst_31 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x1xf32>
    %189 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%186 : tensor<1x?x1xf32>) outs(%154 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = arith.truncf %cst_26 : f64 to f32
      %196 = arith.addf %in, %195 : f32
      linalg.yield %196 : f32
    } -> tensor<1x?x1xf32>
    %190 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%189 : tensor<1x?x1xf32>) outs(%154 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %195 = math.rsqrt %in : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x1xf32>
    %191 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%178, %188 : tensor<1x?x64xf32>, tensor<1x?x1xf32>) outs(%142 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.subf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    %192 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%191, %190 : tensor<1x?x64xf32>, tensor<1x?x1xf32>) outs(%142 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.mulf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    %193 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%192, %cst_8 : tensor<1x?x64xf32>, tensor<64xf32>) outs(%142 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.mulf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    %194 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%193, %cst_7 : tensor<1x?x64xf32>, tensor<64xf32>) outs(%142 : tensor<1x?x64xf32>) {
    ^bb0(%in: f32, %in_70: f32, %out: f32):
      %195 = arith.addf %in, %in_70 : f32
      linalg.yield %195 : f32
    } -> tensor<1x?x64xf32>
    return %194 : tensor<1x?x64xf32>
  }
}
