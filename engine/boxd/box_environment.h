// What every command of the box starts from: its variables, and the values to keep out of its output.
#pragma once

#include "core/fields.h"
#include "core/masking.h"

namespace vitrine::boxd {

void setVariable(std::vector<std::string> &variables, std::string_view name, std::string_view value);
void unsetVariable(std::vector<std::string> &variables, std::string_view name);

class BoxEnvironment
{
public:
    explicit BoxEnvironment(std::vector<std::string> variables)
        : m_variables(std::move(variables))
    {}

    void setVariable(std::string_view name, std::string_view value) { boxd::setVariable(m_variables, name, value); }
    void giveSecrets(const StringMap &secrets);
    // Adds the values in /work/.sbx/env to the masks, if that file has changed.
    void noticeSettings();

    const std::vector<std::string> &variables() const { return m_variables; } // "NAME=value"
    const Masks &masks() const { return m_masks; }

private:
    std::vector<std::string> m_variables;
    Masks m_masks;
    std::string m_settingsVersion;
};

} // namespace vitrine::boxd
