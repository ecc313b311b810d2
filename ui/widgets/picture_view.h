// Shows one picture of a box, which is fetched only when it is first painted.
#pragma once

#include "ui/session/picture_cache.h"
#include "ui/theme/painting.h"

#include <QWidget>

namespace vitrine::ui {

class PictureView : public QWidget
{
public:
    PictureView(PictureCache &cache, Fit fit, QWidget *parent);

    // The picture before stays until this one has come, so a changing poster does not flicker.
    void setPicture(const Picture &picture);
    void clear() { m_shown = {}; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    PictureCache &m_cache;
    Fit m_fit;
    Picture m_picture;
    QPixmap m_shown;
    bool m_waiting = false;
};

} // namespace vitrine::ui
