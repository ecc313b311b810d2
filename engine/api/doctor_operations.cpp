// The doctor's checks, made where the engine runs.
#include "api/binder.h"
#include "doctor/doctor.h"

#include <memory>
#include <utility>
#include <vector>

namespace vitrine {

void bindDoctorOperations(Binder &bind, Services &services)
{
    // Callers share the examination that is under way, so it never holds more than one worker.
    const auto waiting = std::make_shared<std::vector<Done<DoctorReport>>>();
    bind.later(operations::doctor,
               {"Check the machine", "Makes the checks of vitrine doctor on the engine's machine.", Description::Reads},
               [&services, waiting](const Call &, const Empty &, const Done<DoctorReport> &done) {
                   waiting->push_back(done);
                   if (waiting->size() > 1)
                       return;
                   services.workers->run<DoctorReport>([folder = services.folder] { return doctor::examine(folder); },
                                                       [waiting](const Result<DoctorReport> &report) {
                                                           for (const auto &caller : std::exchange(*waiting, {}))
                                                               caller(report);
                                                       });
               });
}

} // namespace vitrine
