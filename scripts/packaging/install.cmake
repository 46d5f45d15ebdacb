# What `cmake --install` and CPack's .deb hold.
include(GNUInstallDirs)
set(here ${CMAKE_CURRENT_LIST_DIR})
install(TARGETS portalvj portalvj-bench)
install(DIRECTORY sets mappings shaders DESTINATION share/portalvj)
install(DIRECTORY src/remote/page/ DESTINATION share/portalvj/remote)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${here}/portalvj.desktop DESTINATION share/applications)
install(FILES ${here}/portalvj.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ${here}/portalvj.1 DESTINATION share/man/man1)
install(FILES ${here}/completion.bash DESTINATION share/bash-completion/completions RENAME portalvj)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "portalvj maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION video)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded at run time, where the linker cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-inter, fonts-dejavu-core, shared-mime-info, libegl-mesa0 | libegl-vendor, libglx-mesa0 | libglx-vendor, libgl1-mesa-dri")
# For names in other scripts, in the panel.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-noto-cjk, fonts-noto-color-emoji")
include(CPack)
