#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map3 = affine_map<(d0, d1) -> (d0, d1)>
#map4 = affine_map<(d0, d1) -> (d1)>
#map5 = affine_map<(d0, d1) -> (d0)>
#sparse = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed, d1 : compressed), posWidth = 8, crdWidth = 16 }>
module attributes {dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"L1_cache_size_in_bytes" = 32768 : i64, "L2_cache_size_in_bytes" = 524288 : i64, "L3_cache_size_in_bytes" = 33554432 : i64, "max_vector_op_width" = 256 : i64, "num_threads" = 64 : i64, "ridge.target" = {bandwidth_gbs = {all_cores = 164 : i64, one_core = 24 : i64}, caches = [{bandwidth_gbs = {all_cores = 1.003520e+04 : f64, one_core = 1.568000e+02 : f64}, line_bytes = 64 : i64, shared_by_cores = 1 : i64, size_bytes = 32768 : i64, ways = 8 : i64}, {bandwidth_gbs = {all_cores = 5.017600e+03 : f64, one_core = 7.840000e+01 : f64}, line_bytes = 64 : i64, shared_by_cores = 1 : i64, size_bytes = 524288 : i64, ways = 8 : i64}, {bandwidth_gbs = {all_cores = 3136 : i64, one_core = 49 : i64}, line_bytes = 64 : i64, shared_by_cores = 8 : i64, size_bytes = 33554432 : i64, ways = 16 : i64}], cores = 64 : i64, cpu = "znver3", division_cost = 14 : i64, estimates = true, features = "+avx2,+f16c,+fma", fork_join_seconds = 5.000000e-06 : f64, name = "avx2-server", peak_gflops = {bf16 = 7.840000e+01 : f64, f16 = 7.840000e+01 : f64, f32 = 7.840000e+01 : f64, f64 = 3.920000e+01 : f64, i16 = 7.840000e+01 : f64, i32 = 7.840000e+01 : f64, i64 = 1.960000e+01 : f64, i8 = 7.840000e+01 : f64}, schema = 1 : i64, source = "AMD EPYC 7763, derived and not measured. Peak: 2.45 GHz base clock x two 256-bit FMA pipes. Caches: 64, 32 and 20 bytes a cycle. Memory: 80% of eight DDR4-3200 channels; one core's share is an estimate.", transcendental_cost = 40 : i64, triple = "x86_64-unknown-linux-gnu", vector = {bits = 256 : i64, fmas_in_flight = 8 : i64, registers = 16 : i64}}>>} {
  func.func @f(%arg0: tensor<8x32xf32> {ridge.sparsity = {density = 1.000000e-02 : f64}}, %arg1: tensor<32xf32>, %arg2: tensor<8xf32>, %arg3: tensor<8x32xf32>) -> (tensor<8xf32>, tensor<8x32xf32>) attributes {ridge.max_seconds = 1.000000e+00 : f64} {
    %cst = arith.constant dense<[[[1215530282, 1440111234, 1271204399, -2144365707]], [[960919255, -1177265797, 1888045304, 1798911658]], [[-1738255276, 1292334387, 172385070, 2140298315]], [[-685620137, -883406695, 879184780, 1769533524]], [[-1720055399, -545876280, 57218728, -2051581540]], [[1200964210, -143051163, 623104132, 881158289]], [[1733723481, 661952901, -95779979, -2037119386]], [[41363558, -1519014668, 1211406600, 1463690343]]]> : tensor<8x1x4xi32>
    %cst_0 = arith.constant dense<[[2.871090e-01], [3.085940e-01], [2.675780e-01], [2.597660e-01], [3.066410e-01], [2.675780e-01], [4.316410e-01], [2.890630e-01]]> : tensor<8x1xbf16>
    %cst_1 = arith.constant dense<[[7], [7], [7], [7], [7], [6], [7], [6]]> : tensor<8x1xi8>
    %cst_2 = arith.constant dense<1.000000e+00> : tensor<4096xf32>
    %0 = tensor.empty() : tensor<8x1x4x8xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map1, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst, %cst_0, %cst_1 : tensor<8x1x4xi32>, tensor<8x1xbf16>, tensor<8x1xi8>) outs(%0 : tensor<8x1x4x8xf32>) attrs =  {ridge.cost = {bytes_read = 152 : i64, bytes_written = 1024 : i64, flops = 256 : i64, int_ops = 1024 : i64, intensity = 1.08843537414966 : f64, transcendentals = 0 : i64}, ridge.format = "int4-g32-zp", ridge.schedule = {order = [1, 0, 2, 3], registers = [1, 1, 4, 4], tiles = [[0, 0, 0, 4]], vector = 2 : i64}} {
    ^bb0(%in: i32, %in_8: bf16, %in_9: i8, %out: f32):
      %8 = linalg.index 3 : index
      %9 = arith.index_cast %8 : index to i32
      %c4_i32 = arith.constant 4 : i32
      %10 = arith.muli %9, %c4_i32 : i32
      %11 = arith.shrui %in, %10 : i32
      %c15_i32 = arith.constant 15 : i32
      %12 = arith.andi %11, %c15_i32 : i32
      %13 = arith.extui %in_9 : i8 to i32
      %14 = arith.subi %12, %13 : i32
      %15 = arith.sitofp %14 : i32 to f32
      %16 = arith.extf %in_8 : bf16 to f32
      %17 = arith.mulf %15, %16 : f32
      linalg.yield %17 : f32
    } -> tensor<8x1x4x8xf32>
    %collapsed = tensor.collapse_shape %1 [[0], [1, 2, 3]] : tensor<8x1x4x8xf32> into tensor<8x32xf32>
    %2 = linalg.generic {indexing_maps = [#map3, #map4, #map5], iterator_types = ["parallel", "reduction"]} ins(%collapsed, %arg1 : tensor<8x32xf32>, tensor<32xf32>) outs(%arg2 : tensor<8xf32>) attrs =  {ridge.cost = {bytes_read = 1184 : i64, bytes_written = 32 : i64, flops = 512 : i64, int_ops = 0 : i64, intensity = 0.42105263157894735 : f64, transcendentals = 0 : i64}, ridge.precision = "int4", ridge.quantized = {bits_per_weight = 4.750000e+00 : f64, bound = "memory", candidates = [{bits_per_weight = 3.200000e+01 : f64, error = 0.000000e+00 : f64, format = "original", seconds = 3.087000e-08 : f64}, {bits_per_weight = 4.750000e+00 : f64, error = 8.418000e-02 : f64, format = "int4-g32-zp", seconds = 1.197000e-07 : f64}, {bits_per_weight = 4.500000e+00 : f64, error = 8.708000e-02 : f64, format = "int4-g32", seconds = 1.195000e-07 : f64}, {bits_per_weight = 1.675000e+01 : f64, error = 8.418000e-02 : f64, format = "int4-g128-zp", seconds = 1.755000e-07 : f64}], error = 8.418000e-02 : f64, format = "int4-g32-zp", lever = "fewer bytes", seconds = 1.197000e-07 : f64}, ridge.schedule = {order = [0, 1], registers = [8, 8], vector = 1 : i64}} {
    ^bb0(%in: f32, %in_8: f32, %out: f32):
      %8 = arith.mulf %in, %in_8 : f32
      %9 = arith.addf %out, %8 : f32
      linalg.yield %9 : f32
    } -> tensor<8xf32>
    %cst_3 = arith.constant dense<[0, 2]> : tensor<2xi8>
    %cst_4 = arith.constant dense<[0, 5]> : tensor<2xi16>
    %cst_5 = arith.constant dense<[0, 1, 2]> : tensor<3xi8>
    %cst_6 = arith.constant dense<[7, 2]> : tensor<2xi16>
    %cst_7 = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf16>
    %3 = sparse_tensor.assemble (%cst_3, %cst_4, %cst_5, %cst_6), %cst_7 : (tensor<2xi8>, tensor<2xi16>, tensor<3xi8>, tensor<2xi16>), tensor<2xf16> to tensor<8x4096xf16, #sparse>
    %4 = linalg.generic {indexing_maps = [#map3, #map4, #map5], iterator_types = ["parallel", "reduction"]} ins(%3, %cst_2 : tensor<8x4096xf16, #sparse>, tensor<4096xf32>) outs(%2 : tensor<8xf32>) attrs =  {ridge.cost = {bytes_read = 33 : i64, bytes_written = 32 : i64, flops = 4 : i64, int_ops = 0 : i64, intensity = 0.061538461538461542 : f64, transcendentals = 0 : i64}, ridge.quantized = {bits_per_weight = 1.600000e+01 : f64, bound = "memory", candidates = [{bits_per_weight = 3.200000e+01 : f64, error = 0.000000e+00 : f64, format = "original", seconds = 3.362000e-09 : f64, sparse = true}, {bits_per_weight = 1.600000e+01 : f64, error = 0.000000e+00 : f64, format = "f16", seconds = 3.358000e-09 : f64, sparse = true}, {bits_per_weight = 1.600000e+01 : f64, error = 0.000000e+00 : f64, format = "f16", seconds = 2.411000e-06 : f64}, {bits_per_weight = 1.600000e+01 : f64, error = 0.000000e+00 : f64, format = "bf16", seconds = 3.358000e-09 : f64, sparse = true}, {bits_per_weight = 1.600000e+01 : f64, error = 0.000000e+00 : f64, format = "bf16", seconds = 2.411000e-06 : f64}, {bits_per_weight = 8.500000e+00 : f64, error = 0.000000e+00 : f64, format = "int8-g32", seconds = 2.354000e-06 : f64}, {bits_per_weight = 8.0079999999999991 : f64, error = 0.000000e+00 : f64, format = "int8-channel", seconds = 2.349000e-06 : f64}, {bits_per_weight = 6.500000e+00 : f64, error = 0.000000e+00 : f64, format = "int6-g32", seconds = 2.802000e-06 : f64}, {bits_per_weight = 4.750000e+00 : f64, error = 3.418000e-03 : f64, format = "int4-g32-zp", seconds = 2.496000e-06 : f64}, {bits_per_weight = 4.500000e+00 : f64, error = 0.000000e+00 : f64, format = "int4-g32", seconds = 2.467000e-06 : f64}, {bits_per_weight = 4.188000e+00 : f64, error = 3.418000e-03 : f64, format = "int4-g128-zp", seconds = 2.489000e-06 : f64}], error = 0.000000e+00 : f64, format = "f16", lever = "fewer bytes", seconds = 3.358000e-09 : f64, sparse = true}, ridge.sparse = {kernel = "slices", lanes = 8 : i64}} {
    ^bb0(%in: f16, %in_8: f32, %out: f32):
      %8 = arith.extf %in : f16 to f32
      %9 = arith.mulf %8, %in_8 : f32
      %10 = arith.addf %out, %9 : f32
      linalg.yield %10 : f32
    } -> tensor<8xf32>
    %5 = linalg.matvec {ridge.cost = {bytes_read = 1184 : i64, bytes_written = 32 : i64, flops = 512 : i64, int_ops = 0 : i64, intensity = 0.42105263157894735 : f64, transcendentals = 0 : i64}, ridge.expect_bound = "memory", ridge.schedule = {order = [0, 1], registers = [8, 8], vector = 1 : i64}} ins(%arg0, %arg1 : tensor<8x32xf32>, tensor<32xf32>) outs(%4 : tensor<8xf32>) -> tensor<8xf32>
    %6 = linalg.matvec {ridge.cost = {bytes_read = 1184 : i64, bytes_written = 32 : i64, flops = 512 : i64, int_ops = 0 : i64, intensity = 0.42105263157894735 : f64, transcendentals = 0 : i64}, ridge.schedule = {order = [0, 1], registers = [2, 8], tiles = [[0, 16]], vector = 1 : i64}} ins(%arg3, %arg1 : tensor<8x32xf32>, tensor<32xf32>) outs(%arg2 : tensor<8xf32>) -> tensor<8xf32>
    %7 = linalg.generic {indexing_maps = [#map5, #map3], iterator_types = ["parallel", "parallel"]} ins(%6 : tensor<8xf32>) outs(%arg3 : tensor<8x32xf32>) attrs =  {ridge.band = {block = [4], stages = 2 : i64}, ridge.cost = {bytes_read = 1056 : i64, bytes_written = 1024 : i64, flops = 256 : i64, int_ops = 0 : i64, intensity = 0.12307692307692308 : f64, transcendentals = 0 : i64}, ridge.schedule = {layout = [1, 0]}} {
    ^bb0(%in: f32, %out: f32):
      %8 = arith.addf %in, %out : f32
      linalg.yield %8 : f32
    } -> tensor<8x32xf32>
    return %5, %7 : tensor<8xf32>, tensor<8x32xf32>
  }
}

