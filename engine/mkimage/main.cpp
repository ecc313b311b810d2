// vitrine-mkimage: does what the BuildOrder on its standard input says.
#include "core/files.h"
#include "mkimage/actions.h"

#include <csignal>

namespace {

vitrine::Result<vitrine::Json> run()
{
    using namespace vitrine;
    return carryOut(TRY(fromJsonText<BuildOrder>(TRY(readAll(STDIN_FILENO)))));
}

} // namespace

int main()
{
    std::signal(SIGPIPE, SIG_IGN);
    const vitrine::Result<vitrine::Json> report = run();
    (void)vitrine::writeAll(STDOUT_FILENO, (report ? *report : vitrine::errorToJson(report.error())).dump() + '\n');
    return report ? 0 : 1;
}
