#include "protocol/secret_types.h"

#include "core/text.h"

#include <algorithm>

namespace vitrine {
namespace {

constexpr std::size_t maxNameBytes = 128;

// What Vitrine sets, what Bash sets or obeys, and what decides how every program loads. Not all of LD_*: LaunchDarkly's
// keys begin with it.
constexpr std::string_view reservedNames =
    "_ BASH BASHOPTS BASHPID CDPATH DBUS_SESSION_BUS_ADDRESS DISPLAY ENV EPOCHREALTIME EPOCHSECONDS EUID FUNCNAME "
    "GLIBC_TUNABLES GROUPS HOME HOSTNAME IFS LANG LANGUAGE LC_ALL LC_CTYPE LD_AUDIT LD_DEBUG LD_LIBRARY_PATH "
    "LD_PRELOAD LD_TRACE_LOADED_OBJECTS LINENO LOGNAME OLDPWD OPTERR OPTIND PATH PIPESTATUS POSIXLY_CORRECT PPID "
    "PROMPT_COMMAND PS0 PS1 PS2 PS3 PS4 PWD PYTHONHOME PYTHONUNBUFFERED RANDOM SECONDS SHELL SHELLOPTS SHLVL SRANDOM "
    "TERM TMPDIR UID USER XAUTHORITY";
constexpr std::string_view reservedPrefixes = "BASH_ PSBX_ SBX_";

bool isReserved(std::string_view name)
{
    const std::vector<std::string_view> names = split(reservedNames, ' ');
    const std::vector<std::string_view> prefixes = split(reservedPrefixes, ' ');
    return std::find(names.begin(), names.end(), name) != names.end()
           || std::any_of(prefixes.begin(), prefixes.end(), [name](auto prefix) { return name.starts_with(prefix); });
}

} // namespace

// A wrong name is not repeated, as it may be NAME=value, or a value in the wrong place.
Result<void> checkSecretName(std::string_view name)
{
    constexpr std::string_view allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789";
    if (name.empty() || name.size() > maxNameBytes || name.find_first_not_of(allowed) != std::string_view::npos
        || (name[0] >= '0' && name[0] <= '9')) {
        return invalidArgument("That cannot be a secret's name, because it is not an environment variable's.",
                               concat("Use up to ", maxNameBytes,
                                      " ASCII letters, digits and underscores, with no digit first: API_TOKEN."));
    }
    if (isReserved(name)) {
        return invalidArgument(concat(inQuotes(name), " cannot be a secret's name: a box needs that variable."),
                               "Choose another name.");
    }
    return {};
}

EnumNames enumNames(SecretStoreKind)
{
    static constexpr std::string_view names[] = {"file", "keychain"};
    return names;
}

void SecretInfo::describe(Fields &f)
{
    f.add("name", name);
    f.add("grantable", grantable);
    f.add("updatedAt", updatedAt);
}

void SecretList::describe(Fields &f)
{
    f.add("names", names);
    f.add("secrets", secrets);
    f.add("store", store);
}

void SetSecretRequest::describe(Fields &f)
{
    f.add("name", name, "The environment variable that holds it in a box.").required();
    f.add("value", value, "Required for a new secret.");
    f.add("grantable", grantable, "Whether an agent may give it to a box. By default as it was; true for a new one.");
}

void SetSecretResult::describe(Fields &f)
{
    SecretInfo::describe(f);
    f.add("store", store);
    f.add("warning", warning).omitEmpty();
}

void SecretRequest::describe(Fields &f)
{
    f.add("name", name).required();
}

void GrantRequest::describe(Fields &f)
{
    addBoxId(f, id);
    f.add("names", names, "From sandbox_secrets.").required();
}

void GrantResult::describe(Fields &f)
{
    f.add("secrets", secrets);
    CarriesNotes::describe(f);
}

} // namespace vitrine
