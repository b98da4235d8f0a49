# The component `wheel`: libRidge.so and every library that it needs, in ridge/lib.
# It is installed only on request, as pyproject.toml does.
#
# The copies are not edited. LLVM's look for each other in $ORIGIN/../lib, and the
# rest inherit the search path of libRidge.so, because that is an RPATH and not a
# RUNPATH.

target_link_options(RidgeShared PRIVATE LINKER:--disable-new-dtags)
set_property(TARGET RidgeShared PROPERTY INSTALL_RPATH "$ORIGIN")
install(TARGETS RidgeShared LIBRARY DESTINATION ridge/lib COMPONENT wheel EXCLUDE_FROM_ALL)

install(CODE "set(llvm_libraries \"${LLVM_LIBRARY_DIR}\")" COMPONENT wheel EXCLUDE_FROM_ALL)
install(CODE [[
  # Generated code may call these two, so they are loaded by name.
  set(runtimes ${llvm_libraries}/libomp.so ${llvm_libraries}/libmlir_c_runner_utils.so)
  file(GET_RUNTIME_DEPENDENCIES LIBRARIES $<TARGET_FILE:RidgeShared> ${runtimes}
    RESOLVED_DEPENDENCIES_VAR needed CONFLICTING_DEPENDENCIES_PREFIX ambiguous
    # A process has one C and C++ runtime, which must be the system's.
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
  # LLVM is found both beside MLIR and among the system's libraries.
  foreach(name ${ambiguous_FILENAMES})
    list(GET ambiguous_${name} 0 path)
    list(APPEND needed ${path})
  endforeach()
  foreach(path ${runtimes} ${needed})
    # A wheel cannot hold links.
    get_filename_component(name ${path} NAME)
    file(REAL_PATH ${path} real)
    file(INSTALL ${real} DESTINATION ${CMAKE_INSTALL_PREFIX}/ridge/lib RENAME ${name})
  endforeach()
]] COMPONENT wheel EXCLUDE_FROM_ALL)
