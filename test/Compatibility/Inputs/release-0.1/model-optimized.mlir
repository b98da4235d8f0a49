#sparse = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed), posWidth = 16, crdWidth = 8 }>
module attributes {dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"L1_cache_size_in_bytes" = 4096 : i64, "L2_cache_size_in_bytes" = 65536 : i64, "max_vector_op_width" = 256 : i64, "num_threads" = 2 : i64, "ridge.target" = {bandwidth_gbs = {all_cores = 10 : i64, one_core = 5 : i64}, caches = [{bandwidth_gbs = {all_cores = 400 : i64, one_core = 200 : i64}, line_bytes = 64 : i64, shared_by_cores = 1 : i64, size_bytes = 4096 : i64, ways = 8 : i64}, {bandwidth_gbs = {all_cores = 200 : i64, one_core = 100 : i64}, line_bytes = 64 : i64, shared_by_cores = 1 : i64, size_bytes = 65536 : i64, ways = 8 : i64}], cores = 2 : i64, division_cost = 1 : i64, estimates = false, fork_join_seconds = 9.9999999999999995E-8 : f64, name = "small", peak_gflops = {bf16 = 100 : i64, f16 = 100 : i64, f32 = 100 : i64, f64 = 100 : i64, i16 = 100 : i64, i32 = 100 : i64, i64 = 100 : i64, i8 = 100 : i64}, schema = 1 : i64, source = "Made up. It names no instruction set, and small tensors outgrow its caches.", transcendental_cost = 1 : i64, vector = {bits = 256 : i64, fmas_in_flight = 8 : i64, registers = 16 : i64}}>>} {
  func.func @layer(%arg0: tensor<37x50xf32>, %arg1: tensor<50x45xf32>) -> tensor<37x45xf32> {
    %0 = call @ridge_matmul(%arg0, %arg1) : (tensor<37x50xf32>, tensor<50x45xf32>) -> tensor<37x45xf32>
    return %0 : tensor<37x45xf32>
  }
  func.func @convolutions(%arg0: tensor<1x8x12x12xf32>, %arg1: tensor<8x8x3x3xf32>) -> tensor<1x8x8x8xf32> {
    %0 = call @ridge_conv_2d_nchw_fchw_0(%arg0, %arg1) : (tensor<1x8x12x12xf32>, tensor<8x8x3x3xf32>) -> tensor<1x8x10x10xf32>
    %1 = call @ridge_conv_2d_nchw_fchw(%0, %arg1) : (tensor<1x8x10x10xf32>, tensor<8x8x3x3xf32>) -> tensor<1x8x8x8xf32>
    return %1 : tensor<1x8x8x8xf32>
  }
  func.func @softmax(%arg0: tensor<1024x256xf32>) -> tensor<1024x256xf32> {
    %0 = call @ridge_band(%arg0) : (tensor<1024x256xf32>) -> tensor<1024x256xf32>
    return %0 : tensor<1024x256xf32>
  }
  func.func @sparse(%arg0: tensor<256xf32>, %arg1: tensor<256x24xf32>) -> (tensor<200xf32>, tensor<200x24xf32>) {
    %cst = arith.constant dense<"0x000002000400060008000A000C000E00100012001400160018001A001C001E00200022002400260028002A002C002E00300032003400360038003A003C003E00400042004400460048004A004C004E00500052005400560058005A005C005E00600062006400660068006A006C006E00700072007400760078007A007C007E00800082008400860088008A008C008E00900092009400960098009A009C009E00A000A200A400A600A800AA00AC00AE00B000B200B400B600B800BA00BC00BE00C000C200C400C600C800C900CA00CB00CC00CD00CE00CF00D000D100D200D300D400D500D600D700D800D900DA00DB00DC00DD00DE00DF00E000E100E200E300E400E500E600E700E800E900EA00EB00EC00ED00EE00EF00F000F100F200F300F400F500F600F700F800F900FA00FB00FC00FD00FE00FF0000010101020103010401050106010701080109010A010B010C010D010E010F0110011101120113011401150116011701180119011A011B011C011D011E011F0120012101220123012401250126012701280129012A012B012C01"> : tensor<201xi16>
    %cst_0 = arith.constant dense<"0x00180A121A223048547C86BE0EC6146C70D852DA52DA70D8146C0EC686BE547C30481A220A120018042C164E367E64BC08A062EA42CA40A81CC4569E2EF6A4CC60782A3202FAD0E8B4DCA6DEA6EE0CB438D072FA32BA107874CC2EE6669E1CF490A83A42EAF2A0B8648C366E165E045C00680A8222AA48E0247C76BE0ED6446CC0D84A52DAE27088143CC6FE86CE54AC30981A92129A18B02CD4064E467E94BC08F05A62CAD24058C4EC568E3EF6A4FC60C82AA2028A80E884DC96DEB6EE0CE420386A72BAC210289C1EAE4CF8B27A5034262634507AB2F84CAE1E9C28C26A20E4B69684808AA2C8FC3E8EEC58D25AF0944606D4B09A9298ACCEFE3C88E24AC044D67624E0AA82685C5E6E8CB8F23A90F466E67410BA72380CEEDEDCE8022A60A4F656C440CA6208BC7E4E2C"> : tensor<300xi8>
    %cst_1 = arith.constant dense<"0x0000803F000080400000A0400000C0400000803F00000040000040400000C0400000A040000040400000E0400000E0400000E040000000400000E04000008040000000400000803F0000803F00008040000000400000A0400000A040000080400000A040000000400000E040000000400000004000000040000000400000E040000000400000A04000000040000040400000803F000000400000C04000000040000080400000004000000040000000400000E040000000400000A040000000400000A040000040400000A0400000803F000000400000A0400000803F0000E0400000803F0000803F000080400000C0400000E040000080400000E0400000A040000040400000C0400000C0400000E040000000400000A0400000C040000000400000E0400000A0400000803F0000803F000000400000804000004040000040400000C04000008040000000400000A040000000400000A04000008040000040400000E040000080400000803F0000404000000040000000400000C0400000A040000080400000E04000004040000080400000A0400000C040000000400000A0400000C0400000804000004040000040400000E04000000040000080400000803F0000803F0000E0400000A0400000C040000000400000A0400000C040000080400000C040000040400000A0400000E0400000E040000080400000C040000080400000A0400000803F0000E0400000803F0000A0400000C0400000A0400000803F0000A0400000404000000040000000400000004000008040000000400000C040000000400000803F0000004000004040000000400000A040000000400000E04000000040000000400000E04000000040000000400000004000008040000000400000A0400000C040000080400000A0400000A0400000C0400000803F000080400000803F0000C040000080400000804000000040000080400000E0400000804000004040000000400000C0400000E040000000400000A04000004040000000400000803F0000A0400000C0400000803F00008040000080400000404000000040000040400000C0400000803F000000400000A0400000C040000080400000E0400000A0400000C040000080400000A04000004040000080400000A0400000C0400000E0400000803F0000004000004040000080400000A0400000C0400000E040000080400000A04000000040000040400000E0400000803F0000A04000000040000040400000E040000080400000803F0000A040000000400000C040000040400000E0400000E040000080400000803F0000803F0000A0400000A040000000400000004000000040000000400000C0400000C0400000C0400000C0400000C0400000C0400000C0400000C0400000004000000040000000400000A0400000A0400000803F0000803F000080400000E0400000E040000040400000C040000000400000A0400000803F000080400000E040000040400000C0400000A0400000803F00008040000040400000C0400000A040000080400000E0400000C0400000A040000080400000E0400000C0400000A040000080400000C0400000A04000008040000040400000004000008040000040400000A040000080400000C0400000803F0000E04000000040000080400000C040"> : tensor<300xf32>
    %0 = sparse_tensor.assemble (%cst, %cst_0), %cst_1 : (tensor<201xi16>, tensor<300xi8>), tensor<300xf32> to tensor<200x256xf32, #sparse>
    %cst_2 = arith.constant dense<0.000000e+00> : tensor<200xf32>
    %cst_3 = arith.constant dense<0.000000e+00> : tensor<200x24xf32>
    %1 = linalg.matvec {ridge.sparse = {kernel = "slices", lanes = 8 : i64, threads = 2 : i64}} ins(%0, %arg0 : tensor<200x256xf32, #sparse>, tensor<256xf32>) outs(%cst_2 : tensor<200xf32>) -> tensor<200xf32>
    %2 = linalg.matmul {ridge.sparse = {columns = 24 : i64, kernel = "tiles", lanes = 8 : i64, prefetch = true, threads = 2 : i64}} ins(%0, %arg1 : tensor<200x256xf32, #sparse>, tensor<256x24xf32>) outs(%cst_3 : tensor<200x24xf32>) -> tensor<200x24xf32>
    return %1, %2 : tensor<200xf32>, tensor<200x24xf32>
  }
  func.func private @ridge_matmul(%arg0: tensor<37x50xf32>, %arg1: tensor<50x45xf32>) -> tensor<37x45xf32> attributes {no_inline, ridge.kernel} {
    %c85 = arith.constant 85 : index
    %c77 = arith.constant 77 : index
    %c69 = arith.constant 69 : index
    %c61 = arith.constant 61 : index
    %c53 = arith.constant 53 : index
    %c51 = arith.constant 51 : index
    %c1 = arith.constant 1 : index
    %cst = arith.constant dense<[true, true, true, true, true, false, false, false]> : vector<8xi1>
    %c40 = arith.constant 40 : index
    %c32 = arith.constant 32 : index
    %c24 = arith.constant 24 : index
    %c16 = arith.constant 16 : index
    %c8 = arith.constant 8 : index
    %c45 = arith.constant 45 : index
    %c50 = arith.constant 50 : index
    %c0 = arith.constant 0 : index
    %cst_0 = arith.constant dense<0.000000e+00> : vector<8xf32>
    %c36 = arith.constant 36 : index
    %c37 = arith.constant 37 : index
    %c19 = arith.constant 19 : index
    %c2 = arith.constant 2 : index
    %c1665 = arith.constant 1665 : index
    %c2250 = arith.constant 2250 : index
    %c1850 = arith.constant 1850 : index
    %0 = bufferization.to_buffer %arg0 read_only : tensor<37x50xf32> to memref<37x50xf32>
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %0 : memref<37x50xf32> -> memref<f32>, index, index, index, index, index
    %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [0], sizes: [%c1850], strides: [1] : memref<f32> to memref<?xf32>
    %1 = bufferization.to_buffer %arg1 read_only : tensor<50x45xf32> to memref<50x45xf32>
    %base_buffer_1, %offset_2, %sizes_3:2, %strides_4:2 = memref.extract_strided_metadata %1 : memref<50x45xf32> -> memref<f32>, index, index, index, index, index
    %reinterpret_cast_5 = memref.reinterpret_cast %base_buffer_1 to offset: [0], sizes: [%c2250], strides: [1] : memref<f32> to memref<?xf32>
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<37x45xf32>
    %base_buffer_6, %offset_7, %sizes_8:2, %strides_9:2 = memref.extract_strided_metadata %alloc : memref<37x45xf32> -> memref<f32>, index, index, index, index, index
    %reinterpret_cast_10 = memref.reinterpret_cast %base_buffer_6 to offset: [0], sizes: [%c1665], strides: [1] : memref<f32> to memref<?xf32>
    scf.forall (%arg2) in (2) {
      %3 = arith.divui %arg2, %c2 : index
      %4 = arith.muli %3, %c2 overflow<nsw> : index
      %5 = arith.subi %arg2, %4 overflow<nsw> : index
      %6 = arith.muli %5, %c19 overflow<nsw> : index
      %7 = arith.divui %6, %c2 : index
      %8 = arith.muli %7, %c2 overflow<nsw> : index
      %9 = arith.muli %5, %c19 overflow<nsw> : index
      %10 = arith.addi %9, %c19 overflow<nsw> : index
      %11 = arith.divui %10, %c2 : index
      %12 = arith.muli %11, %c2 overflow<nsw> : index
      %13 = arith.minsi %12, %c37 : index
      %14 = arith.minsi %13, %c36 : index
      scf.for %arg3 = %8 to %14 step %c2 {
        %15:12 = scf.for %arg4 = %c0 to %c50 step %c2 iter_args(%arg5 = %cst_0, %arg6 = %cst_0, %arg7 = %cst_0, %arg8 = %cst_0, %arg9 = %cst_0, %arg10 = %cst_0, %arg11 = %cst_0, %arg12 = %cst_0, %arg13 = %cst_0, %arg14 = %cst_0, %arg15 = %cst_0, %arg16 = %cst_0) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
          %42 = arith.muli %arg3, %c50 overflow<nsw> : index
          %43 = arith.addi %42, %arg4 overflow<nsw> : index
          %44 = memref.load %reinterpret_cast[%43] : memref<?xf32>
          %45 = vector.broadcast %44 : f32 to vector<8xf32>
          %46 = arith.muli %arg4, %c45 overflow<nsw> : index
          %47 = vector.load %reinterpret_cast_5[%46] : memref<?xf32>, vector<8xf32>
          %48 = vector.fma %45, %47, %arg5 : vector<8xf32>
          %49 = arith.addi %43, %c50 overflow<nsw> : index
          %50 = memref.load %reinterpret_cast[%49] : memref<?xf32>
          %51 = vector.broadcast %50 : f32 to vector<8xf32>
          %52 = vector.fma %51, %47, %arg11 : vector<8xf32>
          %53 = arith.addi %46, %c8 overflow<nsw> : index
          %54 = vector.load %reinterpret_cast_5[%53] : memref<?xf32>, vector<8xf32>
          %55 = vector.fma %45, %54, %arg6 : vector<8xf32>
          %56 = vector.fma %51, %54, %arg12 : vector<8xf32>
          %57 = arith.addi %46, %c16 overflow<nsw> : index
          %58 = vector.load %reinterpret_cast_5[%57] : memref<?xf32>, vector<8xf32>
          %59 = vector.fma %45, %58, %arg7 : vector<8xf32>
          %60 = vector.fma %51, %58, %arg13 : vector<8xf32>
          %61 = arith.addi %46, %c24 overflow<nsw> : index
          %62 = vector.load %reinterpret_cast_5[%61] : memref<?xf32>, vector<8xf32>
          %63 = vector.fma %45, %62, %arg8 : vector<8xf32>
          %64 = vector.fma %51, %62, %arg14 : vector<8xf32>
          %65 = arith.addi %46, %c32 overflow<nsw> : index
          %66 = vector.load %reinterpret_cast_5[%65] : memref<?xf32>, vector<8xf32>
          %67 = vector.fma %45, %66, %arg9 : vector<8xf32>
          %68 = vector.fma %51, %66, %arg15 : vector<8xf32>
          %69 = arith.addi %46, %c40 overflow<nsw> : index
          %70 = vector.maskedload %reinterpret_cast_5[%69], %cst, %cst_0 : memref<?xf32>, vector<8xi1>, vector<8xf32> into vector<8xf32>
          %71 = vector.fma %45, %70, %arg10 : vector<8xf32>
          %72 = vector.fma %51, %70, %arg16 : vector<8xf32>
          %73 = arith.addi %43, %c1 overflow<nsw> : index
          %74 = memref.load %reinterpret_cast[%73] : memref<?xf32>
          %75 = vector.broadcast %74 : f32 to vector<8xf32>
          %76 = arith.addi %46, %c45 overflow<nsw> : index
          %77 = vector.load %reinterpret_cast_5[%76] : memref<?xf32>, vector<8xf32>
          %78 = vector.fma %75, %77, %48 : vector<8xf32>
          %79 = arith.addi %43, %c51 overflow<nsw> : index
          %80 = memref.load %reinterpret_cast[%79] : memref<?xf32>
          %81 = vector.broadcast %80 : f32 to vector<8xf32>
          %82 = vector.fma %81, %77, %52 : vector<8xf32>
          %83 = arith.addi %46, %c53 overflow<nsw> : index
          %84 = vector.load %reinterpret_cast_5[%83] : memref<?xf32>, vector<8xf32>
          %85 = vector.fma %75, %84, %55 : vector<8xf32>
          %86 = vector.fma %81, %84, %56 : vector<8xf32>
          %87 = arith.addi %46, %c61 overflow<nsw> : index
          %88 = vector.load %reinterpret_cast_5[%87] : memref<?xf32>, vector<8xf32>
          %89 = vector.fma %75, %88, %59 : vector<8xf32>
          %90 = vector.fma %81, %88, %60 : vector<8xf32>
          %91 = arith.addi %46, %c69 overflow<nsw> : index
          %92 = vector.load %reinterpret_cast_5[%91] : memref<?xf32>, vector<8xf32>
          %93 = vector.fma %75, %92, %63 : vector<8xf32>
          %94 = vector.fma %81, %92, %64 : vector<8xf32>
          %95 = arith.addi %46, %c77 overflow<nsw> : index
          %96 = vector.load %reinterpret_cast_5[%95] : memref<?xf32>, vector<8xf32>
          %97 = vector.fma %75, %96, %67 : vector<8xf32>
          %98 = vector.fma %81, %96, %68 : vector<8xf32>
          %99 = arith.addi %46, %c85 overflow<nsw> : index
          %100 = vector.maskedload %reinterpret_cast_5[%99], %cst, %cst_0 : memref<?xf32>, vector<8xi1>, vector<8xf32> into vector<8xf32>
          %101 = vector.fma %75, %100, %71 : vector<8xf32>
          %102 = vector.fma %81, %100, %72 : vector<8xf32>
          scf.yield %78, %85, %89, %93, %97, %101, %82, %86, %90, %94, %98, %102 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
        }
        %16 = arith.maximumf %15#0, %cst_0 : vector<8xf32>
        %17 = arith.muli %arg3, %c45 overflow<nsw> : index
        vector.store %16, %reinterpret_cast_10[%17] : memref<?xf32>, vector<8xf32>
        %18 = arith.maximumf %15#1, %cst_0 : vector<8xf32>
        %19 = arith.addi %17, %c8 overflow<nsw> : index
        vector.store %18, %reinterpret_cast_10[%19] : memref<?xf32>, vector<8xf32>
        %20 = arith.maximumf %15#2, %cst_0 : vector<8xf32>
        %21 = arith.addi %17, %c16 overflow<nsw> : index
        vector.store %20, %reinterpret_cast_10[%21] : memref<?xf32>, vector<8xf32>
        %22 = arith.maximumf %15#3, %cst_0 : vector<8xf32>
        %23 = arith.addi %17, %c24 overflow<nsw> : index
        vector.store %22, %reinterpret_cast_10[%23] : memref<?xf32>, vector<8xf32>
        %24 = arith.maximumf %15#4, %cst_0 : vector<8xf32>
        %25 = arith.addi %17, %c32 overflow<nsw> : index
        vector.store %24, %reinterpret_cast_10[%25] : memref<?xf32>, vector<8xf32>
        %26 = arith.maximumf %15#5, %cst_0 : vector<8xf32>
        %27 = vector.shuffle %26, %26 [0, 1, 2, 3, 4] : vector<8xf32>, vector<8xf32>
        %28 = arith.addi %17, %c40 overflow<nsw> : index
        vector.store %27, %reinterpret_cast_10[%28] : memref<?xf32>, vector<5xf32>
        %29 = arith.maximumf %15#6, %cst_0 : vector<8xf32>
        %30 = arith.addi %17, %c45 overflow<nsw> : index
        vector.store %29, %reinterpret_cast_10[%30] : memref<?xf32>, vector<8xf32>
        %31 = arith.maximumf %15#7, %cst_0 : vector<8xf32>
        %32 = arith.addi %17, %c53 overflow<nsw> : index
        vector.store %31, %reinterpret_cast_10[%32] : memref<?xf32>, vector<8xf32>
        %33 = arith.maximumf %15#8, %cst_0 : vector<8xf32>
        %34 = arith.addi %17, %c61 overflow<nsw> : index
        vector.store %33, %reinterpret_cast_10[%34] : memref<?xf32>, vector<8xf32>
        %35 = arith.maximumf %15#9, %cst_0 : vector<8xf32>
        %36 = arith.addi %17, %c69 overflow<nsw> : index
        vector.store %35, %reinterpret_cast_10[%36] : memref<?xf32>, vector<8xf32>
        %37 = arith.maximumf %15#10, %cst_0 : vector<8xf32>
        %38 = arith.addi %17, %c77 overflow<nsw> : index
        vector.store %37, %reinterpret_cast_10[%38] : memref<?xf32>, vector<8xf32>
        %39 = arith.maximumf %15#11, %cst_0 : vector<8xf32>
        %40 = vector.shuffle %39, %39 [0, 1, 2, 3, 4] : vector<8xf32>, vector<8xf32>
        %41 = arith.addi %17, %c85 overflow<nsw> : index
        vector.store %40, %reinterpret_cast_10[%41] : memref<?xf32>, vector<5xf32>
      }
      scf.for %arg3 = %c36 to %13 step %c1 {
        %15:6 = scf.for %arg4 = %c0 to %c50 step %c2 iter_args(%arg5 = %cst_0, %arg6 = %cst_0, %arg7 = %cst_0, %arg8 = %cst_0, %arg9 = %cst_0, %arg10 = %cst_0) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
          %29 = arith.muli %arg3, %c50 overflow<nsw> : index
          %30 = arith.addi %29, %arg4 overflow<nsw> : index
          %31 = memref.load %reinterpret_cast[%30] : memref<?xf32>
          %32 = vector.broadcast %31 : f32 to vector<8xf32>
          %33 = arith.muli %arg4, %c45 overflow<nsw> : index
          %34 = vector.load %reinterpret_cast_5[%33] : memref<?xf32>, vector<8xf32>
          %35 = vector.fma %32, %34, %arg5 : vector<8xf32>
          %36 = arith.addi %33, %c8 overflow<nsw> : index
          %37 = vector.load %reinterpret_cast_5[%36] : memref<?xf32>, vector<8xf32>
          %38 = vector.fma %32, %37, %arg6 : vector<8xf32>
          %39 = arith.addi %33, %c16 overflow<nsw> : index
          %40 = vector.load %reinterpret_cast_5[%39] : memref<?xf32>, vector<8xf32>
          %41 = vector.fma %32, %40, %arg7 : vector<8xf32>
          %42 = arith.addi %33, %c24 overflow<nsw> : index
          %43 = vector.load %reinterpret_cast_5[%42] : memref<?xf32>, vector<8xf32>
          %44 = vector.fma %32, %43, %arg8 : vector<8xf32>
          %45 = arith.addi %33, %c32 overflow<nsw> : index
          %46 = vector.load %reinterpret_cast_5[%45] : memref<?xf32>, vector<8xf32>
          %47 = vector.fma %32, %46, %arg9 : vector<8xf32>
          %48 = arith.addi %33, %c40 overflow<nsw> : index
          %49 = vector.maskedload %reinterpret_cast_5[%48], %cst, %cst_0 : memref<?xf32>, vector<8xi1>, vector<8xf32> into vector<8xf32>
          %50 = vector.fma %32, %49, %arg10 : vector<8xf32>
          %51 = arith.addi %30, %c1 overflow<nsw> : index
          %52 = memref.load %reinterpret_cast[%51] : memref<?xf32>
          %53 = vector.broadcast %52 : f32 to vector<8xf32>
          %54 = arith.addi %33, %c45 overflow<nsw> : index
          %55 = vector.load %reinterpret_cast_5[%54] : memref<?xf32>, vector<8xf32>
          %56 = vector.fma %53, %55, %35 : vector<8xf32>
          %57 = arith.addi %33, %c53 overflow<nsw> : index
          %58 = vector.load %reinterpret_cast_5[%57] : memref<?xf32>, vector<8xf32>
          %59 = vector.fma %53, %58, %38 : vector<8xf32>
          %60 = arith.addi %33, %c61 overflow<nsw> : index
          %61 = vector.load %reinterpret_cast_5[%60] : memref<?xf32>, vector<8xf32>
          %62 = vector.fma %53, %61, %41 : vector<8xf32>
          %63 = arith.addi %33, %c69 overflow<nsw> : index
          %64 = vector.load %reinterpret_cast_5[%63] : memref<?xf32>, vector<8xf32>
          %65 = vector.fma %53, %64, %44 : vector<8xf32>
          %66 = arith.addi %33, %c77 overflow<nsw> : index
          %67 = vector.load %reinterpret_cast_5[%66] : memref<?xf32>, vector<8xf32>
          %68 = vector.fma %53, %67, %47 : vector<8xf32>
          %69 = arith.addi %33, %c85 overflow<nsw> : index
          %70 = vector.maskedload %reinterpret_cast_5[%69], %cst, %cst_0 : memref<?xf32>, vector<8xi1>, vector<8xf32> into vector<8xf32>
          %71 = vector.fma %53, %70, %50 : vector<8xf32>
          scf.yield %56, %59, %62, %65, %68, %71 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
        }
        %16 = arith.maximumf %15#0, %cst_0 : vector<8xf32>
        %17 = arith.muli %arg3, %c45 overflow<nsw> : index
        vector.store %16, %reinterpret_cast_10[%17] : memref<?xf32>, vector<8xf32>
        %18 = arith.maximumf %15#1, %cst_0 : vector<8xf32>
        %19 = arith.addi %17, %c8 overflow<nsw> : index
        vector.store %18, %reinterpret_cast_10[%19] : memref<?xf32>, vector<8xf32>
        %20 = arith.maximumf %15#2, %cst_0 : vector<8xf32>
        %21 = arith.addi %17, %c16 overflow<nsw> : index
        vector.store %20, %reinterpret_cast_10[%21] : memref<?xf32>, vector<8xf32>
        %22 = arith.maximumf %15#3, %cst_0 : vector<8xf32>
        %23 = arith.addi %17, %c24 overflow<nsw> : index
        vector.store %22, %reinterpret_cast_10[%23] : memref<?xf32>, vector<8xf32>
        %24 = arith.maximumf %15#4, %cst_0 : vector<8xf32>
        %25 = arith.addi %17, %c32 overflow<nsw> : index
        vector.store %24, %reinterpret_cast_10[%25] : memref<?xf32>, vector<8xf32>
        %26 = arith.maximumf %15#5, %cst_0 : vector<8xf32>
        %27 = vector.shuffle %26, %26 [0, 1, 2, 3, 4] : vector<8xf32>, vector<8xf32>
        %28 = arith.addi %17, %c40 overflow<nsw> : index
        vector.store %27, %reinterpret_cast_10[%28] : memref<?xf32>, vector<5xf32>
      }
    }
    %2 = bufferization.to_tensor %alloc restrict writable : memref<37x45xf32> to tensor<37x45xf32>
    return %2 : tensor<37x45xf32>
  }
  func.func private @ridge_conv_2d_nchw_fchw(%arg0: tensor<1x8x10x10xf32>, %arg1: tensor<8x8x3x3xf32>) -> tensor<1x8x8x8xf32> attributes {no_inline, ridge.kernel} {
    %c448 = arith.constant 448 : index
    %c384 = arith.constant 384 : index
    %c320 = arith.constant 320 : index
    %c256 = arith.constant 256 : index
    %c192 = arith.constant 192 : index
    %c128 = arith.constant 128 : index
    %c64 = arith.constant 64 : index
    %c506 = arith.constant 506 : index
    %c434 = arith.constant 434 : index
    %c362 = arith.constant 362 : index
    %c290 = arith.constant 290 : index
    %c218 = arith.constant 218 : index
    %c146 = arith.constant 146 : index
    %c74 = arith.constant 74 : index
    %c505 = arith.constant 505 : index
    %c433 = arith.constant 433 : index
    %c361 = arith.constant 361 : index
    %c289 = arith.constant 289 : index
    %c217 = arith.constant 217 : index
    %c145 = arith.constant 145 : index
    %c73 = arith.constant 73 : index
    %c504 = arith.constant 504 : index
    %c432 = arith.constant 432 : index
    %c360 = arith.constant 360 : index
    %c288 = arith.constant 288 : index
    %c216 = arith.constant 216 : index
    %c144 = arith.constant 144 : index
    %c72 = arith.constant 72 : index
    %c9 = arith.constant 9 : index
    %c100 = arith.constant 100 : index
    %c10 = arith.constant 10 : index
    %c3 = arith.constant 3 : index
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<0.000000e+00> : vector<8xf32>
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %c2 = arith.constant 2 : index
    %c512 = arith.constant 512 : index
    %c576 = arith.constant 576 : index
    %c800 = arith.constant 800 : index
    %0 = bufferization.to_buffer %arg0 read_only : tensor<1x8x10x10xf32> to memref<1x8x10x10xf32>
    %base_buffer, %offset, %sizes:4, %strides:4 = memref.extract_strided_metadata %0 : memref<1x8x10x10xf32> -> memref<f32>, index, index, index, index, index, index, index, index, index
    %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [0], sizes: [%c800], strides: [1] : memref<f32> to memref<?xf32>
    %1 = bufferization.to_buffer %arg1 read_only : tensor<8x8x3x3xf32> to memref<8x8x3x3xf32>
    %base_buffer_0, %offset_1, %sizes_2:4, %strides_3:4 = memref.extract_strided_metadata %1 : memref<8x8x3x3xf32> -> memref<f32>, index, index, index, index, index, index, index, index, index
    %reinterpret_cast_4 = memref.reinterpret_cast %base_buffer_0 to offset: [0], sizes: [%c576], strides: [1] : memref<f32> to memref<?xf32>
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<1x8x8x8xf32>
    %base_buffer_5, %offset_6, %sizes_7:4, %strides_8:4 = memref.extract_strided_metadata %alloc : memref<1x8x8x8xf32> -> memref<f32>, index, index, index, index, index, index, index, index, index
    %reinterpret_cast_9 = memref.reinterpret_cast %base_buffer_5 to offset: [0], sizes: [%c512], strides: [1] : memref<f32> to memref<?xf32>
    scf.forall (%arg2) in (2) {
      %3 = arith.divui %arg2, %c2 : index
      %4 = arith.muli %3, %c2 overflow<nsw> : index
      %5 = arith.subi %arg2, %4 overflow<nsw> : index
      %6 = arith.muli %5, %c8 overflow<nsw> : index
      %7 = arith.divui %6, %c2 : index
      %8 = arith.muli %5, %c8 overflow<nsw> : index
      %9 = arith.addi %8, %c8 overflow<nsw> : index
      %10 = arith.divui %9, %c2 : index
      %11 = arith.minsi %10, %c8 : index
      scf.for %arg3 = %7 to %11 step %c1 {
        %12:8 = scf.for %arg4 = %c0 to %c8 step %c1 iter_args(%arg5 = %cst, %arg6 = %cst, %arg7 = %cst, %arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
          %21:8 = scf.for %arg13 = %c0 to %c3 step %c1 iter_args(%arg14 = %arg5, %arg15 = %arg6, %arg16 = %arg7, %arg17 = %arg8, %arg18 = %arg9, %arg19 = %arg10, %arg20 = %arg11, %arg21 = %arg12) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
            %22 = arith.muli %arg3, %c10 overflow<nsw> : index
            %23 = arith.muli %arg4, %c100 overflow<nsw> : index
            %24 = arith.addi %22, %23 overflow<nsw> : index
            %25 = arith.muli %arg13, %c10 overflow<nsw> : index
            %26 = arith.addi %24, %25 overflow<nsw> : index
            %27 = vector.load %reinterpret_cast[%26] : memref<?xf32>, vector<8xf32>
            %28 = arith.muli %arg4, %c9 overflow<nsw> : index
            %29 = arith.muli %arg13, %c3 overflow<nsw> : index
            %30 = arith.addi %28, %29 overflow<nsw> : index
            %31 = memref.load %reinterpret_cast_4[%30] : memref<?xf32>
            %32 = vector.broadcast %31 : f32 to vector<8xf32>
            %33 = vector.fma %27, %32, %arg14 : vector<8xf32>
            %34 = arith.addi %30, %c72 overflow<nsw> : index
            %35 = memref.load %reinterpret_cast_4[%34] : memref<?xf32>
            %36 = vector.broadcast %35 : f32 to vector<8xf32>
            %37 = vector.fma %27, %36, %arg15 : vector<8xf32>
            %38 = arith.addi %30, %c144 overflow<nsw> : index
            %39 = memref.load %reinterpret_cast_4[%38] : memref<?xf32>
            %40 = vector.broadcast %39 : f32 to vector<8xf32>
            %41 = vector.fma %27, %40, %arg16 : vector<8xf32>
            %42 = arith.addi %30, %c216 overflow<nsw> : index
            %43 = memref.load %reinterpret_cast_4[%42] : memref<?xf32>
            %44 = vector.broadcast %43 : f32 to vector<8xf32>
            %45 = vector.fma %27, %44, %arg17 : vector<8xf32>
            %46 = arith.addi %30, %c288 overflow<nsw> : index
            %47 = memref.load %reinterpret_cast_4[%46] : memref<?xf32>
            %48 = vector.broadcast %47 : f32 to vector<8xf32>
            %49 = vector.fma %27, %48, %arg18 : vector<8xf32>
            %50 = arith.addi %30, %c360 overflow<nsw> : index
            %51 = memref.load %reinterpret_cast_4[%50] : memref<?xf32>
            %52 = vector.broadcast %51 : f32 to vector<8xf32>
            %53 = vector.fma %27, %52, %arg19 : vector<8xf32>
            %54 = arith.addi %30, %c432 overflow<nsw> : index
            %55 = memref.load %reinterpret_cast_4[%54] : memref<?xf32>
            %56 = vector.broadcast %55 : f32 to vector<8xf32>
            %57 = vector.fma %27, %56, %arg20 : vector<8xf32>
            %58 = arith.addi %30, %c504 overflow<nsw> : index
            %59 = memref.load %reinterpret_cast_4[%58] : memref<?xf32>
            %60 = vector.broadcast %59 : f32 to vector<8xf32>
            %61 = vector.fma %27, %60, %arg21 : vector<8xf32>
            %62 = arith.addi %26, %c1 overflow<nsw> : index
            %63 = vector.load %reinterpret_cast[%62] : memref<?xf32>, vector<8xf32>
            %64 = arith.addi %30, %c1 overflow<nsw> : index
            %65 = memref.load %reinterpret_cast_4[%64] : memref<?xf32>
            %66 = vector.broadcast %65 : f32 to vector<8xf32>
            %67 = vector.fma %63, %66, %33 : vector<8xf32>
            %68 = arith.addi %30, %c73 overflow<nsw> : index
            %69 = memref.load %reinterpret_cast_4[%68] : memref<?xf32>
            %70 = vector.broadcast %69 : f32 to vector<8xf32>
            %71 = vector.fma %63, %70, %37 : vector<8xf32>
            %72 = arith.addi %30, %c145 overflow<nsw> : index
            %73 = memref.load %reinterpret_cast_4[%72] : memref<?xf32>
            %74 = vector.broadcast %73 : f32 to vector<8xf32>
            %75 = vector.fma %63, %74, %41 : vector<8xf32>
            %76 = arith.addi %30, %c217 overflow<nsw> : index
            %77 = memref.load %reinterpret_cast_4[%76] : memref<?xf32>
            %78 = vector.broadcast %77 : f32 to vector<8xf32>
            %79 = vector.fma %63, %78, %45 : vector<8xf32>
            %80 = arith.addi %30, %c289 overflow<nsw> : index
            %81 = memref.load %reinterpret_cast_4[%80] : memref<?xf32>
            %82 = vector.broadcast %81 : f32 to vector<8xf32>
            %83 = vector.fma %63, %82, %49 : vector<8xf32>
            %84 = arith.addi %30, %c361 overflow<nsw> : index
            %85 = memref.load %reinterpret_cast_4[%84] : memref<?xf32>
            %86 = vector.broadcast %85 : f32 to vector<8xf32>
            %87 = vector.fma %63, %86, %53 : vector<8xf32>
            %88 = arith.addi %30, %c433 overflow<nsw> : index
            %89 = memref.load %reinterpret_cast_4[%88] : memref<?xf32>
            %90 = vector.broadcast %89 : f32 to vector<8xf32>
            %91 = vector.fma %63, %90, %57 : vector<8xf32>
            %92 = arith.addi %30, %c505 overflow<nsw> : index
            %93 = memref.load %reinterpret_cast_4[%92] : memref<?xf32>
            %94 = vector.broadcast %93 : f32 to vector<8xf32>
            %95 = vector.fma %63, %94, %61 : vector<8xf32>
            %96 = arith.addi %26, %c2 overflow<nsw> : index
            %97 = vector.load %reinterpret_cast[%96] : memref<?xf32>, vector<8xf32>
            %98 = arith.addi %30, %c2 overflow<nsw> : index
            %99 = memref.load %reinterpret_cast_4[%98] : memref<?xf32>
            %100 = vector.broadcast %99 : f32 to vector<8xf32>
            %101 = vector.fma %97, %100, %67 : vector<8xf32>
            %102 = arith.addi %30, %c74 overflow<nsw> : index
            %103 = memref.load %reinterpret_cast_4[%102] : memref<?xf32>
            %104 = vector.broadcast %103 : f32 to vector<8xf32>
            %105 = vector.fma %97, %104, %71 : vector<8xf32>
            %106 = arith.addi %30, %c146 overflow<nsw> : index
            %107 = memref.load %reinterpret_cast_4[%106] : memref<?xf32>
            %108 = vector.broadcast %107 : f32 to vector<8xf32>
            %109 = vector.fma %97, %108, %75 : vector<8xf32>
            %110 = arith.addi %30, %c218 overflow<nsw> : index
            %111 = memref.load %reinterpret_cast_4[%110] : memref<?xf32>
            %112 = vector.broadcast %111 : f32 to vector<8xf32>
            %113 = vector.fma %97, %112, %79 : vector<8xf32>
            %114 = arith.addi %30, %c290 overflow<nsw> : index
            %115 = memref.load %reinterpret_cast_4[%114] : memref<?xf32>
            %116 = vector.broadcast %115 : f32 to vector<8xf32>
            %117 = vector.fma %97, %116, %83 : vector<8xf32>
            %118 = arith.addi %30, %c362 overflow<nsw> : index
            %119 = memref.load %reinterpret_cast_4[%118] : memref<?xf32>
            %120 = vector.broadcast %119 : f32 to vector<8xf32>
            %121 = vector.fma %97, %120, %87 : vector<8xf32>
            %122 = arith.addi %30, %c434 overflow<nsw> : index
            %123 = memref.load %reinterpret_cast_4[%122] : memref<?xf32>
            %124 = vector.broadcast %123 : f32 to vector<8xf32>
            %125 = vector.fma %97, %124, %91 : vector<8xf32>
            %126 = arith.addi %30, %c506 overflow<nsw> : index
            %127 = memref.load %reinterpret_cast_4[%126] : memref<?xf32>
            %128 = vector.broadcast %127 : f32 to vector<8xf32>
            %129 = vector.fma %97, %128, %95 : vector<8xf32>
            scf.yield %101, %105, %109, %113, %117, %121, %125, %129 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
          }
          scf.yield %21#0, %21#1, %21#2, %21#3, %21#4, %21#5, %21#6, %21#7 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
        }
        %13 = arith.muli %arg3, %c8 overflow<nsw> : index
        vector.store %12#0, %reinterpret_cast_9[%13] : memref<?xf32>, vector<8xf32>
        %14 = arith.addi %13, %c64 overflow<nsw> : index
        vector.store %12#1, %reinterpret_cast_9[%14] : memref<?xf32>, vector<8xf32>
        %15 = arith.addi %13, %c128 overflow<nsw> : index
        vector.store %12#2, %reinterpret_cast_9[%15] : memref<?xf32>, vector<8xf32>
        %16 = arith.addi %13, %c192 overflow<nsw> : index
        vector.store %12#3, %reinterpret_cast_9[%16] : memref<?xf32>, vector<8xf32>
        %17 = arith.addi %13, %c256 overflow<nsw> : index
        vector.store %12#4, %reinterpret_cast_9[%17] : memref<?xf32>, vector<8xf32>
        %18 = arith.addi %13, %c320 overflow<nsw> : index
        vector.store %12#5, %reinterpret_cast_9[%18] : memref<?xf32>, vector<8xf32>
        %19 = arith.addi %13, %c384 overflow<nsw> : index
        vector.store %12#6, %reinterpret_cast_9[%19] : memref<?xf32>, vector<8xf32>
        %20 = arith.addi %13, %c448 overflow<nsw> : index
        vector.store %12#7, %reinterpret_cast_9[%20] : memref<?xf32>, vector<8xf32>
      }
    }
    %2 = bufferization.to_tensor %alloc restrict writable : memref<1x8x8x8xf32> to tensor<1x8x8x8xf32>
    return %2 : tensor<1x8x8x8xf32>
  }
  func.func private @ridge_conv_2d_nchw_fchw_0(%arg0: tensor<1x8x12x12xf32>, %arg1: tensor<8x8x3x3xf32>) -> tensor<1x8x10x10xf32> attributes {no_inline, ridge.kernel} {
    %c708 = arith.constant 708 : index
    %c700 = arith.constant 700 : index
    %c608 = arith.constant 608 : index
    %c600 = arith.constant 600 : index
    %c508 = arith.constant 508 : index
    %c500 = arith.constant 500 : index
    %c408 = arith.constant 408 : index
    %c400 = arith.constant 400 : index
    %c308 = arith.constant 308 : index
    %c300 = arith.constant 300 : index
    %c208 = arith.constant 208 : index
    %c200 = arith.constant 200 : index
    %c108 = arith.constant 108 : index
    %c100 = arith.constant 100 : index
    %c11 = arith.constant 11 : index
    %c7 = arith.constant 7 : index
    %c6 = arith.constant 6 : index
    %c5 = arith.constant 5 : index
    %c4 = arith.constant 4 : index
    %c12 = arith.constant 12 : index
    %cst = arith.constant dense<0.000000e+00> : vector<8xf32>
    %c16 = arith.constant 16 : index
    %c24 = arith.constant 24 : index
    %c504 = arith.constant 504 : index
    %c216 = arith.constant 216 : index
    %c432 = arith.constant 432 : index
    %c144 = arith.constant 144 : index
    %c360 = arith.constant 360 : index
    %c72 = arith.constant 72 : index
    %c288 = arith.constant 288 : index
    %cst_0 = arith.constant dense<0.000000e+00> : vector<4xf32>
    %cst_1 = arith.constant dense<[true, true, true, false]> : vector<4xi1>
    %c9 = arith.constant 9 : index
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %c0 = arith.constant 0 : index
    %c10 = arith.constant 10 : index
    %c2 = arith.constant 2 : index
    %c800 = arith.constant 800 : index
    %c576 = arith.constant 576 : index
    %c1152 = arith.constant 1152 : index
    %0 = bufferization.to_buffer %arg0 read_only : tensor<1x8x12x12xf32> to memref<1x8x12x12xf32>
    %base_buffer, %offset, %sizes:4, %strides:4 = memref.extract_strided_metadata %0 : memref<1x8x12x12xf32> -> memref<f32>, index, index, index, index, index, index, index, index, index
    %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [0], sizes: [%c1152], strides: [1] : memref<f32> to memref<?xf32>
    %1 = bufferization.to_buffer %arg1 read_only : tensor<8x8x3x3xf32> to memref<8x8x3x3xf32>
    %base_buffer_2, %offset_3, %sizes_4:4, %strides_5:4 = memref.extract_strided_metadata %1 : memref<8x8x3x3xf32> -> memref<f32>, index, index, index, index, index, index, index, index, index
    %reinterpret_cast_6 = memref.reinterpret_cast %base_buffer_2 to offset: [0], sizes: [%c576], strides: [1] : memref<f32> to memref<?xf32>
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<1x8x10x10xf32>
    %base_buffer_7, %offset_8, %sizes_9:4, %strides_10:4 = memref.extract_strided_metadata %alloc : memref<1x8x10x10xf32> -> memref<f32>, index, index, index, index, index, index, index, index, index
    %reinterpret_cast_11 = memref.reinterpret_cast %base_buffer_7 to offset: [0], sizes: [%c800], strides: [1] : memref<f32> to memref<?xf32>
    scf.forall (%arg2) in (2) {
      %alloc_12 = memref.alloc(%c576) {alignment = 64 : i64, bufferization.manual_deallocation} : memref<?xf32>
      %3 = arith.divui %arg2, %c2 : index
      %4 = arith.muli %3, %c2 overflow<nsw> : index
      %5 = arith.subi %arg2, %4 overflow<nsw> : index
      %6 = arith.muli %5, %c10 overflow<nsw> : index
      %7 = arith.divui %6, %c2 : index
      %8 = arith.muli %5, %c10 overflow<nsw> : index
      %9 = arith.addi %8, %c10 overflow<nsw> : index
      %10 = arith.divui %9, %c2 : index
      %11 = arith.minsi %10, %c10 : index
      scf.for %arg3 = %c0 to %c8 step %c1 {
        scf.for %arg4 = %c0 to %c3 step %c1 {
          %12 = arith.muli %arg3, %c9 overflow<nsw> : index
          %13 = arith.muli %arg4, %c3 overflow<nsw> : index
          %14 = arith.addi %12, %13 overflow<nsw> : index
          %15 = vector.maskedload %reinterpret_cast_6[%14], %cst_1, %cst_0 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
          %16 = arith.addi %14, %c288 overflow<nsw> : index
          %17 = vector.maskedload %reinterpret_cast_6[%16], %cst_1, %cst_0 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
          %18 = vector.shuffle %15, %17 [0, 1, 2, 3, 4, 5, 6, 7] : vector<4xf32>, vector<4xf32>
          %19 = arith.addi %14, %c72 overflow<nsw> : index
          %20 = vector.maskedload %reinterpret_cast_6[%19], %cst_1, %cst_0 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
          %21 = arith.addi %14, %c360 overflow<nsw> : index
          %22 = vector.maskedload %reinterpret_cast_6[%21], %cst_1, %cst_0 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
          %23 = vector.shuffle %20, %22 [0, 1, 2, 3, 4, 5, 6, 7] : vector<4xf32>, vector<4xf32>
          %24 = arith.addi %14, %c144 overflow<nsw> : index
          %25 = vector.maskedload %reinterpret_cast_6[%24], %cst_1, %cst_0 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
          %26 = arith.addi %14, %c432 overflow<nsw> : index
          %27 = vector.maskedload %reinterpret_cast_6[%26], %cst_1, %cst_0 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
          %28 = vector.shuffle %25, %27 [0, 1, 2, 3, 4, 5, 6, 7] : vector<4xf32>, vector<4xf32>
          %29 = arith.addi %14, %c216 overflow<nsw> : index
          %30 = vector.maskedload %reinterpret_cast_6[%29], %cst_1, %cst_0 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
          %31 = arith.addi %14, %c504 overflow<nsw> : index
          %32 = vector.maskedload %reinterpret_cast_6[%31], %cst_1, %cst_0 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
          %33 = vector.shuffle %30, %32 [0, 1, 2, 3, 4, 5, 6, 7] : vector<4xf32>, vector<4xf32>
          %34 = vector.shuffle %18, %23 [0, 8, 2, 10, 4, 12, 6, 14] : vector<8xf32>, vector<8xf32>
          %35 = vector.shuffle %18, %23 [1, 9, 3, 11, 5, 13, 7, 15] : vector<8xf32>, vector<8xf32>
          %36 = vector.shuffle %28, %33 [0, 8, 2, 10, 4, 12, 6, 14] : vector<8xf32>, vector<8xf32>
          %37 = vector.shuffle %28, %33 [1, 9, 3, 11, 5, 13, 7, 15] : vector<8xf32>, vector<8xf32>
          %38 = vector.shuffle %34, %36 [0, 1, 8, 9, 4, 5, 12, 13] : vector<8xf32>, vector<8xf32>
          %39 = vector.shuffle %34, %36 [2, 3, 10, 11, 6, 7, 14, 15] : vector<8xf32>, vector<8xf32>
          %40 = vector.shuffle %35, %37 [0, 1, 8, 9, 4, 5, 12, 13] : vector<8xf32>, vector<8xf32>
          %41 = arith.muli %arg3, %c72 overflow<nsw> : index
          %42 = arith.muli %arg4, %c24 overflow<nsw> : index
          %43 = arith.addi %41, %42 overflow<nsw> : index
          vector.store %38, %alloc_12[%43] : memref<?xf32>, vector<8xf32>
          %44 = arith.addi %43, %c8 overflow<nsw> : index
          vector.store %40, %alloc_12[%44] : memref<?xf32>, vector<8xf32>
          %45 = arith.addi %43, %c16 overflow<nsw> : index
          vector.store %39, %alloc_12[%45] : memref<?xf32>, vector<8xf32>
        }
      }
      scf.for %arg3 = %7 to %11 step %c1 {
        %12:10 = scf.for %arg4 = %c0 to %c8 step %c1 iter_args(%arg5 = %cst, %arg6 = %cst, %arg7 = %cst, %arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
          %63:10 = scf.for %arg15 = %c0 to %c3 step %c1 iter_args(%arg16 = %arg5, %arg17 = %arg6, %arg18 = %arg7, %arg19 = %arg8, %arg20 = %arg9, %arg21 = %arg10, %arg22 = %arg11, %arg23 = %arg12, %arg24 = %arg13, %arg25 = %arg14) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
            %64 = arith.muli %arg3, %c12 overflow<nsw> : index
            %65 = arith.muli %arg4, %c144 overflow<nsw> : index
            %66 = arith.addi %64, %65 overflow<nsw> : index
            %67 = arith.muli %arg15, %c12 overflow<nsw> : index
            %68 = arith.addi %66, %67 overflow<nsw> : index
            %69 = memref.load %reinterpret_cast[%68] : memref<?xf32>
            %70 = vector.broadcast %69 : f32 to vector<8xf32>
            %71 = arith.muli %arg4, %c72 overflow<nsw> : index
            %72 = arith.muli %arg15, %c24 overflow<nsw> : index
            %73 = arith.addi %71, %72 overflow<nsw> : index
            %74 = vector.load %alloc_12[%73] : memref<?xf32>, vector<8xf32>
            %75 = vector.fma %70, %74, %arg16 : vector<8xf32>
            %76 = arith.addi %68, %c1 overflow<nsw> : index
            %77 = memref.load %reinterpret_cast[%76] : memref<?xf32>
            %78 = vector.broadcast %77 : f32 to vector<8xf32>
            %79 = vector.fma %78, %74, %arg17 : vector<8xf32>
            %80 = arith.addi %68, %c1 overflow<nsw> : index
            %81 = memref.load %reinterpret_cast[%80] : memref<?xf32>
            %82 = vector.broadcast %81 : f32 to vector<8xf32>
            %83 = arith.addi %73, %c8 overflow<nsw> : index
            %84 = vector.load %alloc_12[%83] : memref<?xf32>, vector<8xf32>
            %85 = vector.fma %82, %84, %75 : vector<8xf32>
            %86 = arith.addi %68, %c2 overflow<nsw> : index
            %87 = memref.load %reinterpret_cast[%86] : memref<?xf32>
            %88 = vector.broadcast %87 : f32 to vector<8xf32>
            %89 = vector.fma %88, %74, %arg18 : vector<8xf32>
            %90 = arith.addi %68, %c2 overflow<nsw> : index
            %91 = memref.load %reinterpret_cast[%90] : memref<?xf32>
            %92 = vector.broadcast %91 : f32 to vector<8xf32>
            %93 = vector.fma %92, %84, %79 : vector<8xf32>
            %94 = arith.addi %68, %c2 overflow<nsw> : index
            %95 = memref.load %reinterpret_cast[%94] : memref<?xf32>
            %96 = vector.broadcast %95 : f32 to vector<8xf32>
            %97 = arith.addi %73, %c16 overflow<nsw> : index
            %98 = vector.load %alloc_12[%97] : memref<?xf32>, vector<8xf32>
            %99 = vector.fma %96, %98, %85 : vector<8xf32>
            %100 = arith.addi %68, %c3 overflow<nsw> : index
            %101 = memref.load %reinterpret_cast[%100] : memref<?xf32>
            %102 = vector.broadcast %101 : f32 to vector<8xf32>
            %103 = vector.fma %102, %74, %arg19 : vector<8xf32>
            %104 = arith.addi %68, %c3 overflow<nsw> : index
            %105 = memref.load %reinterpret_cast[%104] : memref<?xf32>
            %106 = vector.broadcast %105 : f32 to vector<8xf32>
            %107 = vector.fma %106, %84, %89 : vector<8xf32>
            %108 = arith.addi %68, %c3 overflow<nsw> : index
            %109 = memref.load %reinterpret_cast[%108] : memref<?xf32>
            %110 = vector.broadcast %109 : f32 to vector<8xf32>
            %111 = vector.fma %110, %98, %93 : vector<8xf32>
            %112 = arith.addi %68, %c4 overflow<nsw> : index
            %113 = memref.load %reinterpret_cast[%112] : memref<?xf32>
            %114 = vector.broadcast %113 : f32 to vector<8xf32>
            %115 = vector.fma %114, %74, %arg20 : vector<8xf32>
            %116 = arith.addi %68, %c4 overflow<nsw> : index
            %117 = memref.load %reinterpret_cast[%116] : memref<?xf32>
            %118 = vector.broadcast %117 : f32 to vector<8xf32>
            %119 = vector.fma %118, %84, %103 : vector<8xf32>
            %120 = arith.addi %68, %c4 overflow<nsw> : index
            %121 = memref.load %reinterpret_cast[%120] : memref<?xf32>
            %122 = vector.broadcast %121 : f32 to vector<8xf32>
            %123 = vector.fma %122, %98, %107 : vector<8xf32>
            %124 = arith.addi %68, %c5 overflow<nsw> : index
            %125 = memref.load %reinterpret_cast[%124] : memref<?xf32>
            %126 = vector.broadcast %125 : f32 to vector<8xf32>
            %127 = vector.fma %126, %74, %arg21 : vector<8xf32>
            %128 = arith.addi %68, %c5 overflow<nsw> : index
            %129 = memref.load %reinterpret_cast[%128] : memref<?xf32>
            %130 = vector.broadcast %129 : f32 to vector<8xf32>
            %131 = vector.fma %130, %84, %115 : vector<8xf32>
            %132 = arith.addi %68, %c5 overflow<nsw> : index
            %133 = memref.load %reinterpret_cast[%132] : memref<?xf32>
            %134 = vector.broadcast %133 : f32 to vector<8xf32>
            %135 = vector.fma %134, %98, %119 : vector<8xf32>
            %136 = arith.addi %68, %c6 overflow<nsw> : index
            %137 = memref.load %reinterpret_cast[%136] : memref<?xf32>
            %138 = vector.broadcast %137 : f32 to vector<8xf32>
            %139 = vector.fma %138, %74, %arg22 : vector<8xf32>
            %140 = arith.addi %68, %c6 overflow<nsw> : index
            %141 = memref.load %reinterpret_cast[%140] : memref<?xf32>
            %142 = vector.broadcast %141 : f32 to vector<8xf32>
            %143 = vector.fma %142, %84, %127 : vector<8xf32>
            %144 = arith.addi %68, %c6 overflow<nsw> : index
            %145 = memref.load %reinterpret_cast[%144] : memref<?xf32>
            %146 = vector.broadcast %145 : f32 to vector<8xf32>
            %147 = vector.fma %146, %98, %131 : vector<8xf32>
            %148 = arith.addi %68, %c7 overflow<nsw> : index
            %149 = memref.load %reinterpret_cast[%148] : memref<?xf32>
            %150 = vector.broadcast %149 : f32 to vector<8xf32>
            %151 = vector.fma %150, %74, %arg23 : vector<8xf32>
            %152 = arith.addi %68, %c7 overflow<nsw> : index
            %153 = memref.load %reinterpret_cast[%152] : memref<?xf32>
            %154 = vector.broadcast %153 : f32 to vector<8xf32>
            %155 = vector.fma %154, %84, %139 : vector<8xf32>
            %156 = arith.addi %68, %c7 overflow<nsw> : index
            %157 = memref.load %reinterpret_cast[%156] : memref<?xf32>
            %158 = vector.broadcast %157 : f32 to vector<8xf32>
            %159 = vector.fma %158, %98, %143 : vector<8xf32>
            %160 = arith.addi %68, %c8 overflow<nsw> : index
            %161 = memref.load %reinterpret_cast[%160] : memref<?xf32>
            %162 = vector.broadcast %161 : f32 to vector<8xf32>
            %163 = vector.fma %162, %74, %arg24 : vector<8xf32>
            %164 = arith.addi %68, %c8 overflow<nsw> : index
            %165 = memref.load %reinterpret_cast[%164] : memref<?xf32>
            %166 = vector.broadcast %165 : f32 to vector<8xf32>
            %167 = vector.fma %166, %84, %151 : vector<8xf32>
            %168 = arith.addi %68, %c8 overflow<nsw> : index
            %169 = memref.load %reinterpret_cast[%168] : memref<?xf32>
            %170 = vector.broadcast %169 : f32 to vector<8xf32>
            %171 = vector.fma %170, %98, %155 : vector<8xf32>
            %172 = arith.addi %68, %c9 overflow<nsw> : index
            %173 = memref.load %reinterpret_cast[%172] : memref<?xf32>
            %174 = vector.broadcast %173 : f32 to vector<8xf32>
            %175 = vector.fma %174, %74, %arg25 : vector<8xf32>
            %176 = arith.addi %68, %c9 overflow<nsw> : index
            %177 = memref.load %reinterpret_cast[%176] : memref<?xf32>
            %178 = vector.broadcast %177 : f32 to vector<8xf32>
            %179 = vector.fma %178, %84, %163 : vector<8xf32>
            %180 = arith.addi %68, %c9 overflow<nsw> : index
            %181 = memref.load %reinterpret_cast[%180] : memref<?xf32>
            %182 = vector.broadcast %181 : f32 to vector<8xf32>
            %183 = vector.fma %182, %98, %167 : vector<8xf32>
            %184 = arith.addi %68, %c10 overflow<nsw> : index
            %185 = memref.load %reinterpret_cast[%184] : memref<?xf32>
            %186 = vector.broadcast %185 : f32 to vector<8xf32>
            %187 = vector.fma %186, %84, %175 : vector<8xf32>
            %188 = arith.addi %68, %c10 overflow<nsw> : index
            %189 = memref.load %reinterpret_cast[%188] : memref<?xf32>
            %190 = vector.broadcast %189 : f32 to vector<8xf32>
            %191 = vector.fma %190, %98, %179 : vector<8xf32>
            %192 = arith.addi %68, %c11 overflow<nsw> : index
            %193 = memref.load %reinterpret_cast[%192] : memref<?xf32>
            %194 = vector.broadcast %193 : f32 to vector<8xf32>
            %195 = vector.fma %194, %98, %187 : vector<8xf32>
            scf.yield %99, %111, %123, %135, %147, %159, %171, %183, %191, %195 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
          }
          scf.yield %63#0, %63#1, %63#2, %63#3, %63#4, %63#5, %63#6, %63#7, %63#8, %63#9 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
        }
        %13 = vector.shuffle %12#0, %12#1 [0, 8, 2, 10, 4, 12, 6, 14] : vector<8xf32>, vector<8xf32>
        %14 = vector.shuffle %12#0, %12#1 [1, 9, 3, 11, 5, 13, 7, 15] : vector<8xf32>, vector<8xf32>
        %15 = vector.shuffle %12#2, %12#3 [0, 8, 2, 10, 4, 12, 6, 14] : vector<8xf32>, vector<8xf32>
        %16 = vector.shuffle %12#2, %12#3 [1, 9, 3, 11, 5, 13, 7, 15] : vector<8xf32>, vector<8xf32>
        %17 = vector.shuffle %12#4, %12#5 [0, 8, 2, 10, 4, 12, 6, 14] : vector<8xf32>, vector<8xf32>
        %18 = vector.shuffle %12#4, %12#5 [1, 9, 3, 11, 5, 13, 7, 15] : vector<8xf32>, vector<8xf32>
        %19 = vector.shuffle %12#6, %12#7 [0, 8, 2, 10, 4, 12, 6, 14] : vector<8xf32>, vector<8xf32>
        %20 = vector.shuffle %12#6, %12#7 [1, 9, 3, 11, 5, 13, 7, 15] : vector<8xf32>, vector<8xf32>
        %21 = vector.shuffle %13, %15 [0, 1, 8, 9, 4, 5, 12, 13] : vector<8xf32>, vector<8xf32>
        %22 = vector.shuffle %13, %15 [2, 3, 10, 11, 6, 7, 14, 15] : vector<8xf32>, vector<8xf32>
        %23 = vector.shuffle %14, %16 [0, 1, 8, 9, 4, 5, 12, 13] : vector<8xf32>, vector<8xf32>
        %24 = vector.shuffle %14, %16 [2, 3, 10, 11, 6, 7, 14, 15] : vector<8xf32>, vector<8xf32>
        %25 = vector.shuffle %17, %19 [0, 1, 8, 9, 4, 5, 12, 13] : vector<8xf32>, vector<8xf32>
        %26 = vector.shuffle %17, %19 [2, 3, 10, 11, 6, 7, 14, 15] : vector<8xf32>, vector<8xf32>
        %27 = vector.shuffle %18, %20 [0, 1, 8, 9, 4, 5, 12, 13] : vector<8xf32>, vector<8xf32>
        %28 = vector.shuffle %18, %20 [2, 3, 10, 11, 6, 7, 14, 15] : vector<8xf32>, vector<8xf32>
        %29 = vector.shuffle %21, %25 [0, 1, 2, 3, 8, 9, 10, 11] : vector<8xf32>, vector<8xf32>
        %30 = vector.shuffle %21, %25 [4, 5, 6, 7, 12, 13, 14, 15] : vector<8xf32>, vector<8xf32>
        %31 = vector.shuffle %23, %27 [0, 1, 2, 3, 8, 9, 10, 11] : vector<8xf32>, vector<8xf32>
        %32 = vector.shuffle %23, %27 [4, 5, 6, 7, 12, 13, 14, 15] : vector<8xf32>, vector<8xf32>
        %33 = vector.shuffle %22, %26 [0, 1, 2, 3, 8, 9, 10, 11] : vector<8xf32>, vector<8xf32>
        %34 = vector.shuffle %22, %26 [4, 5, 6, 7, 12, 13, 14, 15] : vector<8xf32>, vector<8xf32>
        %35 = vector.shuffle %24, %28 [0, 1, 2, 3, 8, 9, 10, 11] : vector<8xf32>, vector<8xf32>
        %36 = vector.shuffle %24, %28 [4, 5, 6, 7, 12, 13, 14, 15] : vector<8xf32>, vector<8xf32>
        %37 = vector.shuffle %12#8, %12#9 [0, 8, 2, 10, 4, 12, 6, 14] : vector<8xf32>, vector<8xf32>
        %38 = vector.shuffle %12#8, %12#9 [1, 9, 3, 11, 5, 13, 7, 15] : vector<8xf32>, vector<8xf32>
        %39 = arith.muli %arg3, %c10 overflow<nsw> : index
        vector.store %29, %reinterpret_cast_11[%39] : memref<?xf32>, vector<8xf32>
        %40 = vector.shuffle %37, %37 [0, 1] : vector<8xf32>, vector<8xf32>
        %41 = arith.addi %39, %c8 overflow<nsw> : index
        vector.store %40, %reinterpret_cast_11[%41] : memref<?xf32>, vector<2xf32>
        %42 = arith.addi %39, %c100 overflow<nsw> : index
        vector.store %31, %reinterpret_cast_11[%42] : memref<?xf32>, vector<8xf32>
        %43 = vector.shuffle %38, %38 [0, 1] : vector<8xf32>, vector<8xf32>
        %44 = arith.addi %39, %c108 overflow<nsw> : index
        vector.store %43, %reinterpret_cast_11[%44] : memref<?xf32>, vector<2xf32>
        %45 = arith.addi %39, %c200 overflow<nsw> : index
        vector.store %33, %reinterpret_cast_11[%45] : memref<?xf32>, vector<8xf32>
        %46 = vector.shuffle %37, %37 [2, 3] : vector<8xf32>, vector<8xf32>
        %47 = arith.addi %39, %c208 overflow<nsw> : index
        vector.store %46, %reinterpret_cast_11[%47] : memref<?xf32>, vector<2xf32>
        %48 = arith.addi %39, %c300 overflow<nsw> : index
        vector.store %35, %reinterpret_cast_11[%48] : memref<?xf32>, vector<8xf32>
        %49 = vector.shuffle %38, %38 [2, 3] : vector<8xf32>, vector<8xf32>
        %50 = arith.addi %39, %c308 overflow<nsw> : index
        vector.store %49, %reinterpret_cast_11[%50] : memref<?xf32>, vector<2xf32>
        %51 = arith.addi %39, %c400 overflow<nsw> : index
        vector.store %30, %reinterpret_cast_11[%51] : memref<?xf32>, vector<8xf32>
        %52 = vector.shuffle %37, %37 [4, 5] : vector<8xf32>, vector<8xf32>
        %53 = arith.addi %39, %c408 overflow<nsw> : index
        vector.store %52, %reinterpret_cast_11[%53] : memref<?xf32>, vector<2xf32>
        %54 = arith.addi %39, %c500 overflow<nsw> : index
        vector.store %32, %reinterpret_cast_11[%54] : memref<?xf32>, vector<8xf32>
        %55 = vector.shuffle %38, %38 [4, 5] : vector<8xf32>, vector<8xf32>
        %56 = arith.addi %39, %c508 overflow<nsw> : index
        vector.store %55, %reinterpret_cast_11[%56] : memref<?xf32>, vector<2xf32>
        %57 = arith.addi %39, %c600 overflow<nsw> : index
        vector.store %34, %reinterpret_cast_11[%57] : memref<?xf32>, vector<8xf32>
        %58 = vector.shuffle %37, %37 [6, 7] : vector<8xf32>, vector<8xf32>
        %59 = arith.addi %39, %c608 overflow<nsw> : index
        vector.store %58, %reinterpret_cast_11[%59] : memref<?xf32>, vector<2xf32>
        %60 = arith.addi %39, %c700 overflow<nsw> : index
        vector.store %36, %reinterpret_cast_11[%60] : memref<?xf32>, vector<8xf32>
        %61 = vector.shuffle %38, %38 [6, 7] : vector<8xf32>, vector<8xf32>
        %62 = arith.addi %39, %c708 overflow<nsw> : index
        vector.store %61, %reinterpret_cast_11[%62] : memref<?xf32>, vector<2xf32>
      }
      memref.dealloc %alloc_12 {bufferization.manual_deallocation} : memref<?xf32>
    }
    %2 = bufferization.to_tensor %alloc restrict writable : memref<1x8x10x10xf32> to tensor<1x8x10x10xf32>
    return %2 : tensor<1x8x10x10xf32>
  }
  func.func private @ridge_band(%arg0: tensor<1024x256xf32>) -> tensor<1024x256xf32> attributes {no_inline, ridge.kernel} {
    %c248 = arith.constant 248 : index
    %c240 = arith.constant 240 : index
    %c3 = arith.constant 3 : index
    %c776 = arith.constant 776 : index
    %c520 = arith.constant 520 : index
    %c264 = arith.constant 264 : index
    %c768 = arith.constant 768 : index
    %c512 = arith.constant 512 : index
    %cst = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c1016 = arith.constant 1016 : index
    %c16 = arith.constant 16 : index
    %c8 = arith.constant 8 : index
    %c24 = arith.constant 24 : index
    %c1008 = arith.constant 1008 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c256 = arith.constant 256 : index
    %c4 = arith.constant 4 : index
    %c1024 = arith.constant 1024 : index
    %c262144 = arith.constant 262144 : index
    %0 = bufferization.to_buffer %arg0 read_only : tensor<1024x256xf32> to memref<1024x256xf32>
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %0 : memref<1024x256xf32> -> memref<f32>, index, index, index, index, index
    %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [0], sizes: [%c262144], strides: [1] : memref<f32> to memref<?xf32>
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<1024x256xf32>
    %base_buffer_1, %offset_2, %sizes_3:2, %strides_4:2 = memref.extract_strided_metadata %alloc : memref<1024x256xf32> -> memref<f32>, index, index, index, index, index
    %reinterpret_cast_5 = memref.reinterpret_cast %base_buffer_1 to offset: [0], sizes: [%c262144], strides: [1] : memref<f32> to memref<?xf32>
    scf.forall (%arg1) in (2) {
      %alloc_6 = memref.alloc(%c1024) {alignment = 64 : i64, bufferization.manual_deallocation} : memref<?xf32>
      %alloc_7 = memref.alloc(%c4) {alignment = 64 : i64, bufferization.manual_deallocation} : memref<?xf32>
      %2 = arith.muli %arg1, %c256 overflow<nsw> : index
      %3 = arith.divui %2, %c2 : index
      %4 = arith.muli %arg1, %c256 overflow<nsw> : index
      %5 = arith.addi %4, %c256 overflow<nsw> : index
      %6 = arith.divui %5, %c2 : index
      scf.for %arg2 = %3 to %6 step %c1 {
        %7 = arith.muli %arg2, %c4 overflow<nsw> : index
        %8 = arith.muli %7, %c256 overflow<nsw> : index
        scf.for %arg3 = %c0 to %c1008 step %c24 {
          %113 = arith.addi %8, %arg3 overflow<nsw> : index
          %114 = vector.load %reinterpret_cast[%113] : memref<?xf32>, vector<8xf32>
          %cst_42 = arith.constant dense<5.000000e-01> : vector<8xf32>
          %cst_43 = arith.constant dense<1.000000e+00> : vector<8xf32>
          %cst_44 = arith.constant dense<1.44269502> : vector<8xf32>
          %cst_45 = arith.constant dense<-0.693359375> : vector<8xf32>
          %cst_46 = arith.constant dense<2.12194442E-4> : vector<8xf32>
          %cst_47 = arith.constant dense<1.98756912E-4> : vector<8xf32>
          %cst_48 = arith.constant dense<0.00139819994> : vector<8xf32>
          %cst_49 = arith.constant dense<0.00833345205> : vector<8xf32>
          %cst_50 = arith.constant dense<0.0416657962> : vector<8xf32>
          %cst_51 = arith.constant dense<0.166666657> : vector<8xf32>
          %cst_52 = arith.constant dense<5.000000e-01> : vector<8xf32>
          %cst_53 = arith.constant dense<-8.780000e+01> : vector<8xf32>
          %115 = arith.cmpf uge, %114, %cst_53 : vector<8xf32>
          %116 = arith.select %115, %114, %cst_53 : vector<8xi1>, vector<8xf32>
          %cst_54 = arith.constant dense<8.880000e+01> : vector<8xf32>
          %117 = arith.cmpf ule, %116, %cst_54 : vector<8xf32>
          %118 = arith.select %117, %116, %cst_54 : vector<8xi1>, vector<8xf32>
          %119 = math.fma %118, %cst_44, %cst_42 : vector<8xf32>
          %120 = math.floor %119 : vector<8xf32>
          %cst_55 = arith.constant dense<-1.270000e+02> : vector<8xf32>
          %121 = arith.cmpf uge, %120, %cst_55 : vector<8xf32>
          %122 = arith.select %121, %120, %cst_55 : vector<8xi1>, vector<8xf32>
          %cst_56 = arith.constant dense<1.270000e+02> : vector<8xf32>
          %123 = arith.cmpf ule, %122, %cst_56 : vector<8xf32>
          %124 = arith.select %123, %122, %cst_56 : vector<8xi1>, vector<8xf32>
          %125 = math.fma %cst_45, %124, %118 : vector<8xf32>
          %126 = math.fma %cst_46, %124, %125 : vector<8xf32>
          %127 = math.fma %126, %cst_47, %cst_48 : vector<8xf32>
          %128 = math.fma %127, %126, %cst_49 : vector<8xf32>
          %129 = math.fma %128, %126, %cst_50 : vector<8xf32>
          %130 = math.fma %129, %126, %cst_51 : vector<8xf32>
          %131 = math.fma %130, %126, %cst_52 : vector<8xf32>
          %132 = arith.mulf %126, %126 : vector<8xf32>
          %133 = math.fma %131, %132, %126 : vector<8xf32>
          %134 = arith.addf %133, %cst_43 : vector<8xf32>
          %135 = arith.fptosi %124 : vector<8xf32> to vector<8xi32>
          %cst_57 = arith.constant dense<23> : vector<8xi32>
          %cst_58 = arith.constant dense<127> : vector<8xi32>
          %136 = arith.addi %135, %cst_58 : vector<8xi32>
          %137 = arith.shli %136, %cst_57 : vector<8xi32>
          %138 = arith.bitcast %137 : vector<8xi32> to vector<8xf32>
          %139 = arith.mulf %134, %138 : vector<8xf32>
          vector.store %139, %alloc_6[%arg3] : memref<?xf32>, vector<8xf32>
          %140 = arith.addi %113, %c8 overflow<nsw> : index
          %141 = vector.load %reinterpret_cast[%140] : memref<?xf32>, vector<8xf32>
          %cst_59 = arith.constant dense<5.000000e-01> : vector<8xf32>
          %cst_60 = arith.constant dense<1.000000e+00> : vector<8xf32>
          %cst_61 = arith.constant dense<1.44269502> : vector<8xf32>
          %cst_62 = arith.constant dense<-0.693359375> : vector<8xf32>
          %cst_63 = arith.constant dense<2.12194442E-4> : vector<8xf32>
          %cst_64 = arith.constant dense<1.98756912E-4> : vector<8xf32>
          %cst_65 = arith.constant dense<0.00139819994> : vector<8xf32>
          %cst_66 = arith.constant dense<0.00833345205> : vector<8xf32>
          %cst_67 = arith.constant dense<0.0416657962> : vector<8xf32>
          %cst_68 = arith.constant dense<0.166666657> : vector<8xf32>
          %cst_69 = arith.constant dense<5.000000e-01> : vector<8xf32>
          %cst_70 = arith.constant dense<-8.780000e+01> : vector<8xf32>
          %142 = arith.cmpf uge, %141, %cst_70 : vector<8xf32>
          %143 = arith.select %142, %141, %cst_70 : vector<8xi1>, vector<8xf32>
          %cst_71 = arith.constant dense<8.880000e+01> : vector<8xf32>
          %144 = arith.cmpf ule, %143, %cst_71 : vector<8xf32>
          %145 = arith.select %144, %143, %cst_71 : vector<8xi1>, vector<8xf32>
          %146 = math.fma %145, %cst_61, %cst_59 : vector<8xf32>
          %147 = math.floor %146 : vector<8xf32>
          %cst_72 = arith.constant dense<-1.270000e+02> : vector<8xf32>
          %148 = arith.cmpf uge, %147, %cst_72 : vector<8xf32>
          %149 = arith.select %148, %147, %cst_72 : vector<8xi1>, vector<8xf32>
          %cst_73 = arith.constant dense<1.270000e+02> : vector<8xf32>
          %150 = arith.cmpf ule, %149, %cst_73 : vector<8xf32>
          %151 = arith.select %150, %149, %cst_73 : vector<8xi1>, vector<8xf32>
          %152 = math.fma %cst_62, %151, %145 : vector<8xf32>
          %153 = math.fma %cst_63, %151, %152 : vector<8xf32>
          %154 = math.fma %153, %cst_64, %cst_65 : vector<8xf32>
          %155 = math.fma %154, %153, %cst_66 : vector<8xf32>
          %156 = math.fma %155, %153, %cst_67 : vector<8xf32>
          %157 = math.fma %156, %153, %cst_68 : vector<8xf32>
          %158 = math.fma %157, %153, %cst_69 : vector<8xf32>
          %159 = arith.mulf %153, %153 : vector<8xf32>
          %160 = math.fma %158, %159, %153 : vector<8xf32>
          %161 = arith.addf %160, %cst_60 : vector<8xf32>
          %162 = arith.fptosi %151 : vector<8xf32> to vector<8xi32>
          %cst_74 = arith.constant dense<23> : vector<8xi32>
          %cst_75 = arith.constant dense<127> : vector<8xi32>
          %163 = arith.addi %162, %cst_75 : vector<8xi32>
          %164 = arith.shli %163, %cst_74 : vector<8xi32>
          %165 = arith.bitcast %164 : vector<8xi32> to vector<8xf32>
          %166 = arith.mulf %161, %165 : vector<8xf32>
          %167 = arith.addi %arg3, %c8 overflow<nsw> : index
          vector.store %166, %alloc_6[%167] : memref<?xf32>, vector<8xf32>
          %168 = arith.addi %113, %c16 overflow<nsw> : index
          %169 = vector.load %reinterpret_cast[%168] : memref<?xf32>, vector<8xf32>
          %cst_76 = arith.constant dense<5.000000e-01> : vector<8xf32>
          %cst_77 = arith.constant dense<1.000000e+00> : vector<8xf32>
          %cst_78 = arith.constant dense<1.44269502> : vector<8xf32>
          %cst_79 = arith.constant dense<-0.693359375> : vector<8xf32>
          %cst_80 = arith.constant dense<2.12194442E-4> : vector<8xf32>
          %cst_81 = arith.constant dense<1.98756912E-4> : vector<8xf32>
          %cst_82 = arith.constant dense<0.00139819994> : vector<8xf32>
          %cst_83 = arith.constant dense<0.00833345205> : vector<8xf32>
          %cst_84 = arith.constant dense<0.0416657962> : vector<8xf32>
          %cst_85 = arith.constant dense<0.166666657> : vector<8xf32>
          %cst_86 = arith.constant dense<5.000000e-01> : vector<8xf32>
          %cst_87 = arith.constant dense<-8.780000e+01> : vector<8xf32>
          %170 = arith.cmpf uge, %169, %cst_87 : vector<8xf32>
          %171 = arith.select %170, %169, %cst_87 : vector<8xi1>, vector<8xf32>
          %cst_88 = arith.constant dense<8.880000e+01> : vector<8xf32>
          %172 = arith.cmpf ule, %171, %cst_88 : vector<8xf32>
          %173 = arith.select %172, %171, %cst_88 : vector<8xi1>, vector<8xf32>
          %174 = math.fma %173, %cst_78, %cst_76 : vector<8xf32>
          %175 = math.floor %174 : vector<8xf32>
          %cst_89 = arith.constant dense<-1.270000e+02> : vector<8xf32>
          %176 = arith.cmpf uge, %175, %cst_89 : vector<8xf32>
          %177 = arith.select %176, %175, %cst_89 : vector<8xi1>, vector<8xf32>
          %cst_90 = arith.constant dense<1.270000e+02> : vector<8xf32>
          %178 = arith.cmpf ule, %177, %cst_90 : vector<8xf32>
          %179 = arith.select %178, %177, %cst_90 : vector<8xi1>, vector<8xf32>
          %180 = math.fma %cst_79, %179, %173 : vector<8xf32>
          %181 = math.fma %cst_80, %179, %180 : vector<8xf32>
          %182 = math.fma %181, %cst_81, %cst_82 : vector<8xf32>
          %183 = math.fma %182, %181, %cst_83 : vector<8xf32>
          %184 = math.fma %183, %181, %cst_84 : vector<8xf32>
          %185 = math.fma %184, %181, %cst_85 : vector<8xf32>
          %186 = math.fma %185, %181, %cst_86 : vector<8xf32>
          %187 = arith.mulf %181, %181 : vector<8xf32>
          %188 = math.fma %186, %187, %181 : vector<8xf32>
          %189 = arith.addf %188, %cst_77 : vector<8xf32>
          %190 = arith.fptosi %179 : vector<8xf32> to vector<8xi32>
          %cst_91 = arith.constant dense<23> : vector<8xi32>
          %cst_92 = arith.constant dense<127> : vector<8xi32>
          %191 = arith.addi %190, %cst_92 : vector<8xi32>
          %192 = arith.shli %191, %cst_91 : vector<8xi32>
          %193 = arith.bitcast %192 : vector<8xi32> to vector<8xf32>
          %194 = arith.mulf %189, %193 : vector<8xf32>
          %195 = arith.addi %arg3, %c16 overflow<nsw> : index
          vector.store %194, %alloc_6[%195] : memref<?xf32>, vector<8xf32>
        }
        %9 = arith.addi %8, %c1008 overflow<nsw> : index
        %10 = vector.load %reinterpret_cast[%9] : memref<?xf32>, vector<8xf32>
        %cst_8 = arith.constant dense<5.000000e-01> : vector<8xf32>
        %cst_9 = arith.constant dense<1.000000e+00> : vector<8xf32>
        %cst_10 = arith.constant dense<1.44269502> : vector<8xf32>
        %cst_11 = arith.constant dense<-0.693359375> : vector<8xf32>
        %cst_12 = arith.constant dense<2.12194442E-4> : vector<8xf32>
        %cst_13 = arith.constant dense<1.98756912E-4> : vector<8xf32>
        %cst_14 = arith.constant dense<0.00139819994> : vector<8xf32>
        %cst_15 = arith.constant dense<0.00833345205> : vector<8xf32>
        %cst_16 = arith.constant dense<0.0416657962> : vector<8xf32>
        %cst_17 = arith.constant dense<0.166666657> : vector<8xf32>
        %cst_18 = arith.constant dense<5.000000e-01> : vector<8xf32>
        %cst_19 = arith.constant dense<-8.780000e+01> : vector<8xf32>
        %11 = arith.cmpf uge, %10, %cst_19 : vector<8xf32>
        %12 = arith.select %11, %10, %cst_19 : vector<8xi1>, vector<8xf32>
        %cst_20 = arith.constant dense<8.880000e+01> : vector<8xf32>
        %13 = arith.cmpf ule, %12, %cst_20 : vector<8xf32>
        %14 = arith.select %13, %12, %cst_20 : vector<8xi1>, vector<8xf32>
        %15 = math.fma %14, %cst_10, %cst_8 : vector<8xf32>
        %16 = math.floor %15 : vector<8xf32>
        %cst_21 = arith.constant dense<-1.270000e+02> : vector<8xf32>
        %17 = arith.cmpf uge, %16, %cst_21 : vector<8xf32>
        %18 = arith.select %17, %16, %cst_21 : vector<8xi1>, vector<8xf32>
        %cst_22 = arith.constant dense<1.270000e+02> : vector<8xf32>
        %19 = arith.cmpf ule, %18, %cst_22 : vector<8xf32>
        %20 = arith.select %19, %18, %cst_22 : vector<8xi1>, vector<8xf32>
        %21 = math.fma %cst_11, %20, %14 : vector<8xf32>
        %22 = math.fma %cst_12, %20, %21 : vector<8xf32>
        %23 = math.fma %22, %cst_13, %cst_14 : vector<8xf32>
        %24 = math.fma %23, %22, %cst_15 : vector<8xf32>
        %25 = math.fma %24, %22, %cst_16 : vector<8xf32>
        %26 = math.fma %25, %22, %cst_17 : vector<8xf32>
        %27 = math.fma %26, %22, %cst_18 : vector<8xf32>
        %28 = arith.mulf %22, %22 : vector<8xf32>
        %29 = math.fma %27, %28, %22 : vector<8xf32>
        %30 = arith.addf %29, %cst_9 : vector<8xf32>
        %31 = arith.fptosi %20 : vector<8xf32> to vector<8xi32>
        %cst_23 = arith.constant dense<23> : vector<8xi32>
        %cst_24 = arith.constant dense<127> : vector<8xi32>
        %32 = arith.addi %31, %cst_24 : vector<8xi32>
        %33 = arith.shli %32, %cst_23 : vector<8xi32>
        %34 = arith.bitcast %33 : vector<8xi32> to vector<8xf32>
        %35 = arith.mulf %30, %34 : vector<8xf32>
        vector.store %35, %alloc_6[%c1008] : memref<?xf32>, vector<8xf32>
        %36 = arith.addi %8, %c1016 overflow<nsw> : index
        %37 = vector.load %reinterpret_cast[%36] : memref<?xf32>, vector<8xf32>
        %cst_25 = arith.constant dense<5.000000e-01> : vector<8xf32>
        %cst_26 = arith.constant dense<1.000000e+00> : vector<8xf32>
        %cst_27 = arith.constant dense<1.44269502> : vector<8xf32>
        %cst_28 = arith.constant dense<-0.693359375> : vector<8xf32>
        %cst_29 = arith.constant dense<2.12194442E-4> : vector<8xf32>
        %cst_30 = arith.constant dense<1.98756912E-4> : vector<8xf32>
        %cst_31 = arith.constant dense<0.00139819994> : vector<8xf32>
        %cst_32 = arith.constant dense<0.00833345205> : vector<8xf32>
        %cst_33 = arith.constant dense<0.0416657962> : vector<8xf32>
        %cst_34 = arith.constant dense<0.166666657> : vector<8xf32>
        %cst_35 = arith.constant dense<5.000000e-01> : vector<8xf32>
        %cst_36 = arith.constant dense<-8.780000e+01> : vector<8xf32>
        %38 = arith.cmpf uge, %37, %cst_36 : vector<8xf32>
        %39 = arith.select %38, %37, %cst_36 : vector<8xi1>, vector<8xf32>
        %cst_37 = arith.constant dense<8.880000e+01> : vector<8xf32>
        %40 = arith.cmpf ule, %39, %cst_37 : vector<8xf32>
        %41 = arith.select %40, %39, %cst_37 : vector<8xi1>, vector<8xf32>
        %42 = math.fma %41, %cst_27, %cst_25 : vector<8xf32>
        %43 = math.floor %42 : vector<8xf32>
        %cst_38 = arith.constant dense<-1.270000e+02> : vector<8xf32>
        %44 = arith.cmpf uge, %43, %cst_38 : vector<8xf32>
        %45 = arith.select %44, %43, %cst_38 : vector<8xi1>, vector<8xf32>
        %cst_39 = arith.constant dense<1.270000e+02> : vector<8xf32>
        %46 = arith.cmpf ule, %45, %cst_39 : vector<8xf32>
        %47 = arith.select %46, %45, %cst_39 : vector<8xi1>, vector<8xf32>
        %48 = math.fma %cst_28, %47, %41 : vector<8xf32>
        %49 = math.fma %cst_29, %47, %48 : vector<8xf32>
        %50 = math.fma %49, %cst_30, %cst_31 : vector<8xf32>
        %51 = math.fma %50, %49, %cst_32 : vector<8xf32>
        %52 = math.fma %51, %49, %cst_33 : vector<8xf32>
        %53 = math.fma %52, %49, %cst_34 : vector<8xf32>
        %54 = math.fma %53, %49, %cst_35 : vector<8xf32>
        %55 = arith.mulf %49, %49 : vector<8xf32>
        %56 = math.fma %54, %55, %49 : vector<8xf32>
        %57 = arith.addf %56, %cst_26 : vector<8xf32>
        %58 = arith.fptosi %47 : vector<8xf32> to vector<8xi32>
        %cst_40 = arith.constant dense<23> : vector<8xi32>
        %cst_41 = arith.constant dense<127> : vector<8xi32>
        %59 = arith.addi %58, %cst_41 : vector<8xi32>
        %60 = arith.shli %59, %cst_40 : vector<8xi32>
        %61 = arith.bitcast %60 : vector<8xi32> to vector<8xf32>
        %62 = arith.mulf %57, %61 : vector<8xf32>
        vector.store %62, %alloc_6[%c1016] : memref<?xf32>, vector<8xf32>
        %63:8 = scf.for %arg3 = %c0 to %c256 step %c16 iter_args(%arg4 = %cst, %arg5 = %cst, %arg6 = %cst, %arg7 = %cst, %arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
          %113 = vector.load %alloc_6[%arg3] : memref<?xf32>, vector<8xf32>
          %114 = arith.addf %113, %arg4 : vector<8xf32>
          %115 = arith.addi %arg3, %c256 overflow<nsw> : index
          %116 = vector.load %alloc_6[%115] : memref<?xf32>, vector<8xf32>
          %117 = arith.addf %116, %arg6 : vector<8xf32>
          %118 = arith.addi %arg3, %c512 overflow<nsw> : index
          %119 = vector.load %alloc_6[%118] : memref<?xf32>, vector<8xf32>
          %120 = arith.addf %119, %arg8 : vector<8xf32>
          %121 = arith.addi %arg3, %c768 overflow<nsw> : index
          %122 = vector.load %alloc_6[%121] : memref<?xf32>, vector<8xf32>
          %123 = arith.addf %122, %arg10 : vector<8xf32>
          %124 = arith.addi %arg3, %c8 overflow<nsw> : index
          %125 = vector.load %alloc_6[%124] : memref<?xf32>, vector<8xf32>
          %126 = arith.addf %125, %arg5 : vector<8xf32>
          %127 = arith.addi %arg3, %c264 overflow<nsw> : index
          %128 = vector.load %alloc_6[%127] : memref<?xf32>, vector<8xf32>
          %129 = arith.addf %128, %arg7 : vector<8xf32>
          %130 = arith.addi %arg3, %c520 overflow<nsw> : index
          %131 = vector.load %alloc_6[%130] : memref<?xf32>, vector<8xf32>
          %132 = arith.addf %131, %arg9 : vector<8xf32>
          %133 = arith.addi %arg3, %c776 overflow<nsw> : index
          %134 = vector.load %alloc_6[%133] : memref<?xf32>, vector<8xf32>
          %135 = arith.addf %134, %arg11 : vector<8xf32>
          scf.yield %114, %126, %117, %129, %120, %132, %123, %135 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
        }
        %64 = arith.addf %63#0, %63#1 : vector<8xf32>
        %65 = vector.extract_strided_slice %64 {offsets = [0], sizes = [4], strides = [1]} : vector<8xf32> to vector<4xf32>
        %66 = vector.extract_strided_slice %64 {offsets = [4], sizes = [4], strides = [1]} : vector<8xf32> to vector<4xf32>
        %67 = arith.addf %65, %66 : vector<4xf32>
        %68 = vector.extract_strided_slice %67 {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
        %69 = vector.extract_strided_slice %67 {offsets = [2], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
        %70 = arith.addf %68, %69 : vector<2xf32>
        %71 = vector.extract_strided_slice %70 {offsets = [0], sizes = [1], strides = [1]} : vector<2xf32> to vector<1xf32>
        %72 = vector.extract_strided_slice %70 {offsets = [1], sizes = [1], strides = [1]} : vector<2xf32> to vector<1xf32>
        %73 = arith.addf %71, %72 : vector<1xf32>
        %74 = vector.extract %73[0] : f32 from vector<1xf32>
        %75 = arith.addf %cst_0, %74 : f32
        %76 = arith.addf %63#2, %63#3 : vector<8xf32>
        %77 = vector.extract_strided_slice %76 {offsets = [0], sizes = [4], strides = [1]} : vector<8xf32> to vector<4xf32>
        %78 = vector.extract_strided_slice %76 {offsets = [4], sizes = [4], strides = [1]} : vector<8xf32> to vector<4xf32>
        %79 = arith.addf %77, %78 : vector<4xf32>
        %80 = vector.extract_strided_slice %79 {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
        %81 = vector.extract_strided_slice %79 {offsets = [2], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
        %82 = arith.addf %80, %81 : vector<2xf32>
        %83 = vector.extract_strided_slice %82 {offsets = [0], sizes = [1], strides = [1]} : vector<2xf32> to vector<1xf32>
        %84 = vector.extract_strided_slice %82 {offsets = [1], sizes = [1], strides = [1]} : vector<2xf32> to vector<1xf32>
        %85 = arith.addf %83, %84 : vector<1xf32>
        %86 = vector.extract %85[0] : f32 from vector<1xf32>
        %87 = arith.addf %cst_0, %86 : f32
        %88 = arith.addf %63#4, %63#5 : vector<8xf32>
        %89 = vector.extract_strided_slice %88 {offsets = [0], sizes = [4], strides = [1]} : vector<8xf32> to vector<4xf32>
        %90 = vector.extract_strided_slice %88 {offsets = [4], sizes = [4], strides = [1]} : vector<8xf32> to vector<4xf32>
        %91 = arith.addf %89, %90 : vector<4xf32>
        %92 = vector.extract_strided_slice %91 {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
        %93 = vector.extract_strided_slice %91 {offsets = [2], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
        %94 = arith.addf %92, %93 : vector<2xf32>
        %95 = vector.extract_strided_slice %94 {offsets = [0], sizes = [1], strides = [1]} : vector<2xf32> to vector<1xf32>
        %96 = vector.extract_strided_slice %94 {offsets = [1], sizes = [1], strides = [1]} : vector<2xf32> to vector<1xf32>
        %97 = arith.addf %95, %96 : vector<1xf32>
        %98 = vector.extract %97[0] : f32 from vector<1xf32>
        %99 = arith.addf %cst_0, %98 : f32
        %100 = arith.addf %63#6, %63#7 : vector<8xf32>
        %101 = vector.extract_strided_slice %100 {offsets = [0], sizes = [4], strides = [1]} : vector<8xf32> to vector<4xf32>
        %102 = vector.extract_strided_slice %100 {offsets = [4], sizes = [4], strides = [1]} : vector<8xf32> to vector<4xf32>
        %103 = arith.addf %101, %102 : vector<4xf32>
        %104 = vector.extract_strided_slice %103 {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
        %105 = vector.extract_strided_slice %103 {offsets = [2], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
        %106 = arith.addf %104, %105 : vector<2xf32>
        %107 = vector.extract_strided_slice %106 {offsets = [0], sizes = [1], strides = [1]} : vector<2xf32> to vector<1xf32>
        %108 = vector.extract_strided_slice %106 {offsets = [1], sizes = [1], strides = [1]} : vector<2xf32> to vector<1xf32>
        %109 = arith.addf %107, %108 : vector<1xf32>
        %110 = vector.extract %109[0] : f32 from vector<1xf32>
        %111 = arith.addf %cst_0, %110 : f32
        memref.store %75, %alloc_7[%c0] : memref<?xf32>
        memref.store %87, %alloc_7[%c1] : memref<?xf32>
        memref.store %99, %alloc_7[%c2] : memref<?xf32>
        memref.store %111, %alloc_7[%c3] : memref<?xf32>
        %112 = arith.muli %7, %c256 overflow<nsw> : index
        scf.for %arg3 = %c0 to %c4 step %c1 {
          scf.for %arg4 = %c0 to %c240 step %c24 {
            %126 = arith.muli %arg3, %c256 overflow<nsw> : index
            %127 = arith.addi %126, %arg4 overflow<nsw> : index
            %128 = vector.load %alloc_6[%127] : memref<?xf32>, vector<8xf32>
            %129 = memref.load %alloc_7[%arg3] : memref<?xf32>
            %130 = vector.broadcast %129 : f32 to vector<8xf32>
            %131 = arith.divf %128, %130 : vector<8xf32>
            %132 = arith.muli %arg3, %c256 overflow<nsw> : index
            %133 = arith.addi %112, %132 overflow<nsw> : index
            %134 = arith.addi %133, %arg4 overflow<nsw> : index
            vector.store %131, %reinterpret_cast_5[%134] : memref<?xf32>, vector<8xf32>
            %135 = arith.addi %127, %c8 overflow<nsw> : index
            %136 = vector.load %alloc_6[%135] : memref<?xf32>, vector<8xf32>
            %137 = arith.divf %136, %130 : vector<8xf32>
            %138 = arith.addi %134, %c8 overflow<nsw> : index
            vector.store %137, %reinterpret_cast_5[%138] : memref<?xf32>, vector<8xf32>
            %139 = arith.addi %127, %c16 overflow<nsw> : index
            %140 = vector.load %alloc_6[%139] : memref<?xf32>, vector<8xf32>
            %141 = arith.divf %140, %130 : vector<8xf32>
            %142 = arith.addi %134, %c16 overflow<nsw> : index
            vector.store %141, %reinterpret_cast_5[%142] : memref<?xf32>, vector<8xf32>
          }
          %113 = arith.muli %arg3, %c256 overflow<nsw> : index
          %114 = arith.addi %113, %c240 overflow<nsw> : index
          %115 = vector.load %alloc_6[%114] : memref<?xf32>, vector<8xf32>
          %116 = memref.load %alloc_7[%arg3] : memref<?xf32>
          %117 = vector.broadcast %116 : f32 to vector<8xf32>
          %118 = arith.divf %115, %117 : vector<8xf32>
          %119 = arith.muli %arg3, %c256 overflow<nsw> : index
          %120 = arith.addi %112, %119 overflow<nsw> : index
          %121 = arith.addi %120, %c240 overflow<nsw> : index
          vector.store %118, %reinterpret_cast_5[%121] : memref<?xf32>, vector<8xf32>
          %122 = arith.addi %113, %c248 overflow<nsw> : index
          %123 = vector.load %alloc_6[%122] : memref<?xf32>, vector<8xf32>
          %124 = arith.divf %123, %117 : vector<8xf32>
          %125 = arith.addi %120, %c248 overflow<nsw> : index
          vector.store %124, %reinterpret_cast_5[%125] : memref<?xf32>, vector<8xf32>
        }
      }
      memref.dealloc %alloc_6 {bufferization.manual_deallocation} : memref<?xf32>
      memref.dealloc %alloc_7 {bufferization.manual_deallocation} : memref<?xf32>
    }
    %1 = bufferization.to_tensor %alloc restrict writable : memref<1024x256xf32> to tensor<1024x256xf32>
    return %1 : tensor<1024x256xf32>
  }
}

