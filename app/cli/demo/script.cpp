#include "cli/demo/script.h"

#include "resources.h"

namespace vitrine::cli {
namespace {

// One JSON object of names and contents.
std::string shopFiles()
{
    constexpr std::string_view folder = "examples/shop/";
    Json files = Json::object();
    for (const Resource &file : allResources()) {
        if (file.path.starts_with(folder))
            files.set(file.path.substr(folder.size()), file.content);
    }
    return files.dump();
}

DemoStep step(std::string note, std::string cmd)
{
    DemoStep made;
    made.request.note = std::move(note);
    made.request.cmd = std::move(cmd);
    made.request.timeoutSec = 180;
    return made;
}

DemoStep inBackground(DemoStep made)
{
    made.request.background = true;
    return made;
}

} // namespace

StartRequest demoBox()
{
    return {.goal = "Make the cart accept a coupon code however it is typed",
            .name = "Coupon at checkout",
            .image = "workstation",
            .network = NetworkPolicy{NetworkMode::Offline}};
}

std::vector<DemoStep> demoSteps()
{
    DemoStep copy = step("Copying the shop into the box",
                         "python3 -c 'import json, pathlib, sys\n"
                         "for name, text in json.load(sys.stdin).items(): pathlib.Path(name).write_text(text)'");
    copy.request.input = shopFiles();
    DemoStep reproduce = step("Trying the coupon in lower case", "bash browser.sh coupon spring20");
    reproduce.showsTheBug = true;
    return {
        copy,
        inBackground(step("Starting the web server", "python3 -m http.server 8000")),
        inBackground(step("Starting Chromium", "bash browser.sh start")),
        step("Opening the cart", "bash browser.sh loaded"),
        reproduce,
        step("Making codes ignore case and spaces",
             "sed -i 's/coupons.get(code)/coupons.get(code.trim().toUpperCase())/' pricing.mjs"),
        step("Running the tests", "node --test pricing.test.mjs"),
        step("Checking that an old coupon is still refused",
             "bash browser.sh reload && ! bash browser.sh coupon winter10"),
        step("Trying the coupon again", "bash browser.sh coupon spring20"),
    };
}

ReviewRequest demoReview()
{
    return {.what =
                "Coupon codes now work however they are typed. Try spring20 or Leafy5 in the cart: the total should "
                "drop. winter10 has expired and should be refused.",
            .waitSec = 0};
}

} // namespace vitrine::cli
