// vitrine image: lists and builds the images that boxes start from.
#include "cli/engine_client.h"
#include "cli/image_wait.h"
#include "cli/output.h"
#include "cli/verb.h"
#include "core/text.h"

namespace vitrine::cli {
namespace {

std::string stateOf(const ImageInfo &image)
{
    if (image.status == ImageState::Building)
        return concat("building ", image.percent.value_or(0), '%');
    return image.outdated ? "outdated" : std::string(nameOf(image.status));
}

std::string sizeOf(const ImageInfo &image)
{
    return image.bytes ? concat(*image.bytes >> 20U, " MiB") : "-";
}

class Image : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.takeWords("[list | build [NAME...]]", m_words, 0, SIZE_MAX);
        syntax.flag("-f,--force", m_force, "Build again even if the image is up to date");
        offerJson(syntax);
    }

    Result<int> run() override
    {
        const std::string action = m_words.empty() ? "list" : m_words.front();
        if (action != "build" && (action != "list" || m_words.size() > 1 || m_force)) {
            return invalidArgument(
                concat("Cannot ", inQuotes(join(m_words, " ") + (m_force ? " --force" : "")), " with images."),
                "Run vitrine image list, or vitrine image build [--force] [NAME...].");
        }
        Client client = TRY(engineClient());
        return action == "list" ? list(client) : build(client);
    }

private:
    Result<int> list(Client &client) const
    {
        const Json answer = TRY(client.callJson(operations::images, Json::object()));
        if (printsJson())
            return printJson(answer), 0;
        std::vector<std::vector<std::string>> rows{{"IMAGE", "STATUS", "SIZE", "DESCRIPTION"}};
        for (const ImageInfo &image : TRY(fromJson<ImageList>(answer)).images)
            rows.push_back(
                {image.name, stateOf(image), sizeOf(image), image.problem.empty() ? image.description : image.problem});
        return print(formatTable(rows)), 0;
    }

    Result<int> build(Client &client) const
    {
        std::vector<std::string> names(m_words.begin() + 1, m_words.end());
        if (names.empty()) {
            for (const ImageInfo &image : TRY(client.call(operations::images, {})).images)
                names.push_back(image.name);
        }
        ImageList built;
        for (const std::string &name : names) {
            ImageInfo image = TRY(client.call(operations::buildImage, {name, m_force}));
            if (image.status != ImageState::Ready)
                image = TRY(awaitImage(client, name));
            if (!printsJson())
                printLine(concat("The ", oneLine(name, 100), " image is ready (", sizeOf(image), ")."));
            built.images.push_back(std::move(image));
        }
        if (printsJson())
            printJson(toJson(built));
        return 0;
    }

    std::vector<std::string> m_words;
    bool m_force = false;
};

const RegisterVerb<Image> registered("image", "List the images that boxes start from, or build them");

} // namespace
} // namespace vitrine::cli
