# The installed tree's data and package files, and the packages made of it.

install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}
  FILES_MATCHING PATTERN *.h PATTERN *.h.inc PATTERN *.td PATTERN CMakeFiles EXCLUDE)
install(DIRECTORY lib/Target/Profiles/ DESTINATION ${CMAKE_INSTALL_DATADIR}/ridge/targets)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/ridge
  PATTERN build EXCLUDE PATTERN Output EXCLUDE)
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/ridge)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/ridge)
install(FILES utils/export_model.py utils/models.py utils/run_model.py
  utils/requirements-export.txt DESTINATION ${CMAKE_INSTALL_DATADIR}/ridge/utils)
install(DIRECTORY python/ridge DESTINATION ${CMAKE_INSTALL_DATADIR}/ridge/python
  PATTERN __pycache__ EXCLUDE)
include(cmake/InstallWheel.cmake)

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Ridge)
install(EXPORT RidgeTargets NAMESPACE Ridge:: DESTINATION ${package_dir})
configure_file(cmake/RidgeConfig.cmake.in package/RidgeConfig.cmake @ONLY)
write_basic_package_version_file(package/RidgeConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_dir})
install(FILES cmake/LinkMLIRCAPI.cmake DESTINATION ${package_dir})

if(is_top_level)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_NAME ridge)
  set(CPACK_PACKAGE_CONTACT "The Ridge project")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
    "MLIR passes that choose tiles, sparse encodings and precision")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # ridge-run loads libomp.so by that name, and only when it needs threads.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libomp-22-dev)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mlir-22-tools, libmlir-22-dev, llvm-22-dev, gcc")
  include(CPack)
endif()
