#include "ui/markup/subject.h"

#include "ui/screen/screen_panel.h"
#include "ui/session/session.h"
#include "ui/theme/painting.h"

namespace vitrine::ui {

Subject screenSubject(Session &session, const std::string &boxId, QWidget *parent)
{
    auto *panel = new ScreenPanel(session, boxId, parent);
    return {panel, lineHeight(Type::Strong) + 24, [&session, boxId, panel] {
                Scene scene{.frame = panel->frame(), .pointer = panel->pointer(), .isPressed = panel->isPressed()};
                const BoxSummary *box = session.inventory().find(boxId);
                if (scene.frame.isNull() && box && !box->posterId.empty())
                    scene.frame =
                        session.pictures().get(posterOf(*box), panel->width() * panel->devicePixelRatioF()).toImage();
                return scene;
            }};
}

} // namespace vitrine::ui
