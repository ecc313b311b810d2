// A terminal's geometry and painting. terminal_view_input.cpp has its keys and its mouse.
#include "ui/terminal/terminal_view.h"

#include "ui/terminal/emulator.h"

#include <QPainter>
#include <QScrollBar>

#include <chrono>

namespace vitrine::ui {
namespace {

using namespace std::chrono_literals;

constexpr QMargins padding(14, 10, 14, 10);
constexpr auto frameTime = 16ms;
constexpr auto shapingTime = 15ms;

} // namespace

TerminalView::TerminalView(Emulator &emulator, const QString &accessibleName, const char *name, QWidget *parent)
    : QWidget(parent)
    , m_emulator(emulator)
    , m_bar(new QScrollBar(Qt::Vertical, this))
{
    setObjectName(name);
    setAccessibleName(accessibleName);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setCursor(Qt::IBeamCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMinimumHeight(80);
    setReadOnly(false);
    m_bar->setCursor(Qt::ArrowCursor);
    m_bar->setRange(0, 0);

    // An echo is painted at once, and a flood no more often than it can be seen.
    m_frame.setSingleShot(true);
    connect(&m_frame, &QTimer::timeout, this, &TerminalView::follow);
    connect(&emulator, &Emulator::changed, this, [this] {
        if (!m_frame.isActive())
            m_frame.start(int(m_justPainted.remainingTime()));
    });
    connect(&emulator, &Emulator::resized, this, [this] { m_selection.clear(); });
    connect(m_bar, &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));
    m_dragBeyond.setSingleShot(true);
    connect(&m_dragBeyond, &QTimer::timeout, this, &TerminalView::dragSelection);
    follow();
}

void TerminalView::setReadOnly(bool readOnly)
{
    m_readOnly = readOnly;
    setAttribute(Qt::WA_InputMethodEnabled, !readOnly);
    update();
}

// At the end it stays at the end. Anywhere else it stays on the same line, for as long as that is kept.
void TerminalView::follow()
{
    const Grid &grid = m_emulator.grid();
    const bool atEnd = m_bar->value() == m_bar->maximum();
    const qint64 shown = m_firstLine + m_bar->value();
    m_firstLine = grid.firstLine();
    m_bar->setRange(0, int(grid.topLine() - m_firstLine));
    m_bar->setPageStep(grid.size().height());
    m_bar->setValue(atEnd ? m_bar->maximum() : int(qMax<qint64>(0, shown - m_firstLine)));
    m_bar->setVisible(m_bar->maximum() > 0);
    if (std::exchange(m_wasAlternate, grid.isAlternate()) != grid.isAlternate())
        m_selection.clear();
    if (hasFocus())
        updateMicroFocus(Qt::ImCursorRectangle);
    update();
}

qint64 TerminalView::firstShown() const
{
    const Grid &grid = m_emulator.grid();
    return m_bar->value() == m_bar->maximum() ? grid.topLine()
                                              : qBound(grid.firstLine(), m_firstLine + m_bar->value(), grid.topLine());
}

QString TerminalView::visibleText() const
{
    const Grid &grid = m_emulator.grid();
    return grid.text({firstShown(), 0}, {firstShown() + grid.size().height() - 1, grid.size().width()});
}

QRect TerminalView::rectOf(QPoint cell) const
{
    const QSize size = m_cells.cellSize();
    return {QPoint(padding.left() + cell.x() * size.width(), padding.top() + cell.y() * size.height()), size};
}

QPoint TerminalView::cellAt(QPointF position) const
{
    const QSize size = m_emulator.grid().size();
    return {qBound(0, int(position.x() - padding.left()) / m_cells.cellSize().width(), size.width() - 1),
            qBound(0, int(position.y() - padding.top()) / m_cells.cellSize().height(), size.height() - 1)};
}

void TerminalView::resizeEvent(QResizeEvent *)
{
    const QSize room = size().shrunkBy(padding);
    const int barWidth = m_bar->sizeHint().width();
    m_bar->setGeometry(width() - barWidth - 2, 4, barWidth, height() - 8);
    m_emulator.resize({room.width() / m_cells.cellSize().width(), room.height() / m_cells.cellSize().height()});
}

void TerminalView::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), CellPainter::background);
    const Grid &grid = m_emulator.grid();
    m_cells.beginFrame(shapingTime);
    for (int row = 0; row < grid.size().height(); ++row) {
        const qint64 line = firstShown() + row;
        m_cells.drawLine(painter, rectOf({0, row}).topLeft(), grid.line(line),
                         m_selection.columnsOn(line, grid.size().width()));
    }
    if (!m_readOnly && firstShown() == grid.topLine())
        drawCursor(painter);
    m_justPainted.setRemainingTime(frameTime);
    if (!m_cells.isFrameComplete())
        m_frame.start(0);
}

// It does not blink, so that an idle terminal costs nothing.
void TerminalView::drawCursor(QPainter &painter)
{
    const QPoint at = m_emulator.cursor();
    const GridLine &line = m_emulator.grid().line(firstShown() + at.y());
    const GridCell cell = std::size_t(at.x()) < line.cells.size() ? line.cells[at.x()] : GridCell();
    QRect rect = rectOf(at);
    painter.setPen(CellPainter::foreground);
    if (!m_preedit.isEmpty()) {
        QFont composing = m_cells.font();
        composing.setUnderline(true);
        painter.setFont(composing);
        rect.setWidth(painter.fontMetrics().horizontalAdvance(m_preedit));
        rect.moveRight(qMin(rect.right(), width() - padding.right()));
        painter.fillRect(rect, CellPainter::background);
        painter.drawText(rect, Qt::AlignVCenter | Qt::TextDontClip, m_preedit);
        return;
    }
    const std::optional<Emulator::CursorShape> shape = m_emulator.cursorShape();
    if (!shape)
        return;
    rect.setWidth(rect.width() * qMax(1, int(cell.width)));
    if (!hasFocus()) {
        painter.drawRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5));
    } else if (shape == Emulator::CursorShape::Block) {
        painter.fillRect(rect, CellPainter::foreground);
        if (cell.characters[0] != 0)
            m_cells.drawText(painter, rect.topLeft(), cell, CellPainter::background);
    } else {
        painter.fillRect(shape == Emulator::CursorShape::Bar ? QRect(rect.topLeft(), QSize(2, rect.height()))
                                                             : rect.adjusted(0, rect.height() - 2, 0, 0),
                         CellPainter::foreground);
    }
}

QVariant TerminalView::inputMethodQuery(Qt::InputMethodQuery query) const
{
    if (query == Qt::ImCursorRectangle)
        return rectOf(m_emulator.cursor());
    if (query == Qt::ImHints)
        return int(Qt::ImhNoAutoUppercase | Qt::ImhNoPredictiveText);
    return QWidget::inputMethodQuery(query);
}

} // namespace vitrine::ui
