// The picture on a card: the box's screen as it is now, or else its latest command at work, or its last screenshot.
#pragma once

#include "ui/session/thumbnail_watch.h"
#include "ui/widgets/picture_view.h"

namespace vitrine::ui {

class GlanceView : public PictureView
{
public:
    GlanceView(PictureCache &pictures, ThumbnailWatch &thumbnails, QWidget *parent);

    void showBox(const BoxSummary &box);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void paintCommand();

    std::string m_boxId;
    bool m_prefersPoster = false;
    QPixmap m_live;
    QString m_command;
    QStringList m_output;
};

} // namespace vitrine::ui
