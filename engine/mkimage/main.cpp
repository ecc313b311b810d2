// vitrine-mkimage: builds one image, as the BuildOrder on its standard input says.
#include "core/files.h"
#include "mkimage/builder.h"

#include <csignal>

namespace {

vitrine::Result<void> run()
{
    using namespace vitrine;
    return buildImage(TRY(fromJsonText<BuildOrder>(TRY(readAll(STDIN_FILENO)))));
}

} // namespace

int main()
{
    std::signal(SIGPIPE, SIG_IGN);
    const vitrine::Result<void> built = run();
    if (!built)
        (void)vitrine::writeAll(STDOUT_FILENO, vitrine::errorToJson(built.error()).dump() + '\n');
    return built ? 0 : 1;
}
