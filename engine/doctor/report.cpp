#include "doctor/report.h"

namespace vitrine::doctor {

Check problem(std::string name, Outcome status, const Error &error)
{
    return {std::move(name), status, error.message, error.hint};
}

} // namespace vitrine::doctor
