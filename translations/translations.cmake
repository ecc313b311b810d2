# Compiles every vitrine_<language>.ts here into the app. English, the language of the source, holds only
# plural forms. `ninja -C build update-translations` brings the files up to date with the source.
set(tools ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS})
find_program(LRELEASE lrelease HINTS ${tools} REQUIRED)
find_program(LUPDATE lupdate HINTS ${tools} REQUIRED)

add_custom_target(update-translations)

file(GLOB catalogues CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/vitrine_*.ts)
foreach(catalogue IN LISTS catalogues)
    cmake_path(GET catalogue STEM name)
    set(compiled ${CMAKE_CURRENT_BINARY_DIR}/${name}.qm)
    add_custom_command(OUTPUT ${compiled} DEPENDS ${catalogue} COMMAND ${LRELEASE} -silent ${catalogue} -qm ${compiled})
    qt_add_resources(vitrine_ui ${name} PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
    add_custom_command(TARGET update-translations POST_BUILD WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_EXPAND_LISTS
                       COMMAND ${LUPDATE} -silent -locations none -no-obsolete $<$<STREQUAL:${name},vitrine_en>:-pluralonly>
                               -I . ui app/desktop -ts ${catalogue})
endforeach()
