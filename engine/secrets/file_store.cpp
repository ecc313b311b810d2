// Secrets in one JSON file that only its owner can read.
#include "core/files.h"
#include "core/text.h"
#include "core/workers.h"
#include "secrets/secret_store.h"

#include <algorithm>
#include <cerrno>

namespace vitrine {
namespace {

Result<StringMap> load(const std::string &path)
{
    const Result<std::string> text = readFile(path);
    if (!text)
        return text.error().systemCode == ENOENT ? Result<StringMap>(StringMap()) : text.error();
    Result<StringMap> values = fromJsonText<StringMap>(*text);
    // The parser's own message would quote the file.
    if (!values) {
        return Error{ErrorCode::Unavailable, concat(path, " is damaged: it is not a JSON object of strings."),
                     "Restore it, or delete it and set each secret again."};
    }
    return values;
}

class FileStore : public SecretStore
{
public:
    FileStore(Workers &workers, std::string path)
        : m_workers(workers)
        , m_path(std::move(path))
    {}

    void read(const std::vector<std::string> &names, Done<StringMap> done) override
    {
        const auto pick = [path = m_path, names]() -> Result<StringMap> {
            StringMap values = TRY(load(path));
            std::erase_if(values, [&names](const auto &secret) {
                return std::find(names.begin(), names.end(), secret.first) == names.end();
            });
            return values;
        };
        m_workers.run<StringMap>(pick, std::move(done));
    }

    void write(const std::string &name, const std::optional<std::string> &value, Done<void> done) override
    {
        const auto change = [path = m_path, name, value]() -> Result<void> {
            StringMap values = TRY(load(path));
            std::erase_if(values, [&name](const auto &secret) { return secret.first == name; });
            if (value)
                values.emplace_back(name, *value);
            return writeAtomically(path, toJson(values).dump(2) + '\n', 0600);
        };
        m_workers.run<void>(change, std::move(done));
    }

private:
    Workers &m_workers;
    std::string m_path;
};

} // namespace

std::unique_ptr<SecretStore> fileStore(Workers &workers, std::string path)
{
    return std::make_unique<FileStore>(workers, std::move(path));
}

} // namespace vitrine
