// One file's diff, with line numbers and wrapped lines. Only the rows on view cost anything to draw.
#pragma once

#include "ui/changes/diff_lines.h"

#include <QTableView>

namespace vitrine::ui {

// A table, since with rows of one height it never visits them all, as a list does.
class DiffView : public QTableView
{
public:
    explicit DiffView(QWidget *parent);

    void setLines(std::vector<DiffLine> lines);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    class Rows;
    class Painter;

    void wrap();

    Rows *m_rows;
};

} // namespace vitrine::ui
