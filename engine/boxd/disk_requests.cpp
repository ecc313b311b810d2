#include "boxd/disk_requests.h"

#include "boxd/process_tree.h"
#include "protocol/disk_messages.h"

#include <csignal>

namespace vitrine::boxd {

void serveDisk(Channel &keeper, Jobs &jobs)
{
    keeper.onRequest<StopWriters>([&jobs](const StopWriters &request, const Done<Empty> &done) {
        for (const pid_t pid : request.pids) {
            // No job has a file worker, nor what a command left after killing its supervisor.
            if (pid > 1 && !jobs.endForDisk(pid) && kill(pid, SIGSTOP) == 0) {
                killDescendants(pid);
                kill(pid, SIGKILL);
            }
        }
        done(Empty());
    });
}

} // namespace vitrine::boxd
