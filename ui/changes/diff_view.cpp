#include "ui/changes/diff_view.h"

#include "ui/text/tr.h"
#include "ui/theme/painting.h"

#include <QAbstractListModel>
#include <QClipboard>
#include <QFontMetricsF>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTextLayout>

#include <algorithm>
#include <set>

namespace vitrine::ui {
namespace {

constexpr int margin = 8;

QColor tint(Tone tone, int alpha)
{
    QColor tinted = color(tone);
    tinted.setAlpha(alpha);
    return tinted;
}

QString signOf(const DiffLine &line)
{
    return line.kind == DiffLine::Added ? "+" : line.kind == DiffLine::Removed ? "-" : " ";
}

qreal characterWidth()
{
    return QFontMetricsF(ui::font(Type::Code)).horizontalAdvance('0');
}

} // namespace

class DiffView::Rows : public QAbstractListModel
{
public:
    using QAbstractListModel::QAbstractListModel;

    int rowCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : int(rows.size()); }

    QVariant data(const QModelIndex &index, int role) const override
    {
        if (role != Qt::DisplayRole)
            return {};
        const DiffRow &part = rows[index.row()];
        return signOf(lines[part.line]) + lines[part.line].text.mid(part.from, part.to - part.from);
    }

    void wrap(int newColumns)
    {
        beginResetModel();
        columns = newColumns;
        rows = wrapDiff(lines, columns);
        endResetModel();
    }

    int numberWidth() const { return int(digits * characterWidth()) + margin; }
    int textLeft() const { return 2 * numberWidth() + 2 * margin + int(characterWidth() * 1.5); }

    std::vector<DiffLine> lines;
    std::vector<DiffRow> rows;
    int columns = 0;
    int digits = 1;
};

class DiffView::Painter : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const auto &all = static_cast<const Rows &>(*index.model());
        const DiffRow &part = all.rows[index.row()];
        const DiffLine &line = all.lines[part.line];
        const Tone tone = line.kind == DiffLine::Added ? Tone::Good : Tone::Bad;
        const bool isChange = line.kind == DiffLine::Added || line.kind == DiffLine::Removed;
        const QRect words = option.rect.adjusted(all.textLeft(), 0, 0, 0);
        if (isChange || line.kind == DiffLine::Gap)
            painter->fillRect(option.rect, isChange ? tint(tone, 30) : color(Tone::Hover));
        if (option.state & QStyle::State_Selected)
            painter->fillRect(option.rect, tint(Tone::Accent, 50));
        const QString text = line.text.mid(part.from, part.to - part.from);
        if (!isChange && line.kind != DiffLine::Same)
            return drawLine(*painter, words, text, Type::Small, Tone::Muted);

        if (part.from == 0) {
            QRect cell(option.rect.topLeft(), QSize(all.numberWidth(), option.rect.height()));
            for (const int number : {line.oldNumber, line.newNumber}) {
                drawLine(*painter, cell, number > 0 ? QString::number(number) : QString(), Type::Code, Tone::Muted,
                         Qt::AlignRight);
                cell.translate(cell.width(), 0);
            }
            drawLine(*painter, cell.translated(margin + 2, 0), signOf(line), Type::Code, tone);
        }
        QTextLayout typeset(text, ui::font(Type::Code));
        QTextOption leftToRight;
        leftToRight.setTextDirection(Qt::LeftToRight);
        leftToRight.setWrapMode(QTextOption::NoWrap);
        typeset.setTextOption(leftToRight);
        typeset.beginLayout();
        const QTextLine set = typeset.createLine();
        typeset.endLayout();
        const auto xOf = [&](int at) {
            return words.left() + set.cursorToX(std::clamp(at, part.from, part.to) - part.from);
        };
        painter->fillRect(
            QRectF(QPointF(xOf(line.changedFrom), words.top()), QPointF(xOf(line.changedTo), words.bottom() + 1)),
            tint(tone, 70));
        painter->save();
        painter->setClipRect(words);
        painter->setPen(color(Tone::Text));
        typeset.draw(painter, QPointF(words.left(), words.top() + (words.height() - set.height()) / 2));
        painter->restore();
    }
};

DiffView::DiffView(QWidget *parent)
    : QTableView(parent)
    , m_rows(new Rows(this))
{
    setObjectName("diff");
    setAccessibleName(Tr::tr("Changed lines"));
    setModel(m_rows);
    setItemDelegate(new Painter(this));
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionMode(ContiguousSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAutoFillBackground(false);
    horizontalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(lineHeight(Type::Code) + 5);
}

void DiffView::setLines(std::vector<DiffLine> lines)
{
    int highest = 99;
    for (const DiffLine &line : lines)
        highest = std::max({highest, line.oldNumber, line.newNumber});
    m_rows->lines = std::move(lines);
    m_rows->rows.clear();
    m_rows->digits = int(QString::number(highest).size());
    m_rows->columns = 0;
    wrap();
}

void DiffView::wrap()
{
    // Room is always left for the scroll bar, or it and the wrapping would depend on each other.
    const int room = width() - verticalScrollBar()->sizeHint().width() - m_rows->textLeft() - 4;
    const int columns = std::max(16, int(room / characterWidth()));
    if (columns == m_rows->columns)
        return;
    const std::vector<DiffRow> &rows = m_rows->rows;
    const int top = rows.empty() ? 0 : rows[std::max(0, rowAt(0))].line;
    m_rows->wrap(columns);
    updateGeometries();
    const auto same =
        std::partition_point(rows.begin(), rows.end(), [top](const DiffRow &part) { return part.line < top; });
    verticalScrollBar()->setValue(int(same - rows.begin()));
}

void DiffView::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    wrap();
}

void DiffView::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End) // a table takes them for its columns
        return setCurrentIndex(m_rows->index(event->key() == Qt::Key_Home ? 0 : int(m_rows->rows.size()) - 1));
    if (!event->matches(QKeySequence::Copy))
        return QTableView::keyPressEvent(event);
    std::set<int> chosen;
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        for (int at = range.top(); at <= range.bottom(); ++at)
            chosen.insert(m_rows->rows[at].line);
    }
    QStringList copied;
    for (const int at : chosen) {
        const DiffLine &line = m_rows->lines[at];
        if (line.kind != DiffLine::Gap && line.kind != DiffLine::Remark)
            copied << signOf(line) + line.text;
    }
    QGuiApplication::clipboard()->setText(copied.join('\n'));
}

} // namespace vitrine::ui
