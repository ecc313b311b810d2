#include "ui/terminal/emulator.h"

#include "core/text.h"

#include <QKeyEvent>

#include <algorithm>
#include <utility>

#include <vterm.h>

namespace vitrine::ui {
namespace {

constexpr QSize usualSize(80, 24);
constexpr QSize smallestSize(10, 2);
constexpr QSize largestSize(500, 200);

constexpr std::pair<Qt::Key, VTermKey> namedKeys[] = {
    {Qt::Key_Up, VTERM_KEY_UP},         {Qt::Key_Down, VTERM_KEY_DOWN},
    {Qt::Key_Left, VTERM_KEY_LEFT},     {Qt::Key_Right, VTERM_KEY_RIGHT},
    {Qt::Key_Insert, VTERM_KEY_INS},    {Qt::Key_Delete, VTERM_KEY_DEL},
    {Qt::Key_Home, VTERM_KEY_HOME},     {Qt::Key_End, VTERM_KEY_END},
    {Qt::Key_PageUp, VTERM_KEY_PAGEUP}, {Qt::Key_PageDown, VTERM_KEY_PAGEDOWN},
};

VTermKey namedKeyOf(int key)
{
    if (key >= Qt::Key_F1 && key <= Qt::Key_F12)
        return VTermKey(VTERM_KEY_FUNCTION(key - Qt::Key_F1 + 1));
    const auto *named =
        std::find_if(std::begin(namedKeys), std::end(namedKeys), [key](const auto &pair) { return pair.first == key; });
    return named == std::end(namedKeys) ? VTERM_KEY_NONE : named->second;
}

// As xterm sends them. With modifiers, libvterm would use an encoding that shells print as text.
QByteArray bytesOf(const QKeyEvent &event)
{
    const int key = event.key();
    const bool control = event.modifiers().testFlag(Qt::ControlModifier);
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        return "\r";
    if (key == Qt::Key_Backspace)
        return control ? "\b" : "\x7f";
    if (key == Qt::Key_Backtab || (key == Qt::Key_Tab && event.modifiers().testFlag(Qt::ShiftModifier)))
        return "\x1b[Z";
    if (key == Qt::Key_Tab)
        return "\t";
    if (key == Qt::Key_Escape)
        return "\x1b";
    if (control && (key == Qt::Key_Space || (key >= Qt::Key_At && key <= Qt::Key_Underscore)))
        return {1, char(key & 0x1f)};
    return event.text().toUtf8();
}

VTermModifier modifiersOf(Qt::KeyboardModifiers held)
{
    return VTermModifier((held & Qt::ShiftModifier ? VTERM_MOD_SHIFT : 0) | (held & Qt::AltModifier ? VTERM_MOD_ALT : 0)
                         | (held & Qt::ControlModifier ? VTERM_MOD_CTRL : 0));
}

Ink inkOf(const VTermColor &color)
{
    if ((color.type & VTERM_COLOR_DEFAULT_MASK) != 0)
        return {};
    if (VTERM_COLOR_IS_INDEXED(&color))
        return {Ink::Indexed, {color.indexed.idx}};
    return {Ink::Rgb, {color.rgb.red, color.rgb.green, color.rgb.blue}};
}

QRect rectOf(const VTermRect &rect)
{
    return {rect.start_col, rect.start_row, rect.end_col - rect.start_col, rect.end_row - rect.start_row};
}

std::string moveTo(QPoint cell)
{
    return concat("\x1b[", cell.y() + 1, ';', cell.x() + 1, 'H');
}

} // namespace

// libvterm interprets, and the cells are kept in a Grid: its own screen copies every cell to scroll by a line, does
// not know which lines wrap, and checks few positions.
struct Emulator::Callbacks
{
    static Emulator &of(void *user) { return *static_cast<Emulator *>(user); }

    static int putGlyph(VTermGlyphInfo *glyph, VTermPos at, void *user)
    {
        Emulator &self = of(user);
        GridCell cell{.pen = self.m_pen, .width = std::uint8_t(std::clamp(glyph->width, 0, 2))};
        for (std::size_t index = 0; index < cell.characters.size() && glyph->chars[index] != 0; ++index)
            cell.characters[index] = glyph->chars[index];
        const int columns = self.m_grid.size().width();
        if (self.m_lastAtEdge && at.col == 0)
            self.m_grid.markWrapped(at.row - 1);
        self.m_grid.put({at.col, at.row}, cell);
        // A wide character that finds one cell left wraps too.
        const int end = at.col + cell.width;
        self.m_lastAtEdge =
            end >= columns - 1 ? std::optional(QPoint(end < columns ? end : at.col, at.row)) : std::nullopt;
        return 1;
    }

    static int moveCursor(VTermPos to, VTermPos, int, void *user)
    {
        if (of(user).m_lastAtEdge != QPoint(to.col, to.row))
            of(user).m_lastAtEdge.reset();
        return 1;
    }

    static int scroll(VTermRect rect, int downward, int rightward, void *user)
    {
        of(user).m_grid.scroll(rectOf(rect), {rightward, downward}, of(user).m_pen.background);
        return 1;
    }

    static int erase(VTermRect rect, int, void *user)
    {
        of(user).m_grid.erase(rectOf(rect), of(user).m_pen.background);
        return 1;
    }

    static int setPen(VTermAttr attribute, VTermValue *value, void *user)
    {
        Pen &pen = of(user).m_pen;
        if (attribute == VTERM_ATTR_BOLD)
            pen.bold = value->boolean != 0;
        else if (attribute == VTERM_ATTR_ITALIC)
            pen.italic = value->boolean != 0;
        else if (attribute == VTERM_ATTR_UNDERLINE)
            pen.underline = value->number != 0;
        else if (attribute == VTERM_ATTR_STRIKE)
            pen.strike = value->boolean != 0;
        else if (attribute == VTERM_ATTR_REVERSE)
            pen.reverse = value->boolean != 0;
        else if (attribute == VTERM_ATTR_FOREGROUND)
            pen.foreground = inkOf(value->color);
        else if (attribute == VTERM_ATTR_BACKGROUND)
            pen.background = inkOf(value->color);
        return 1;
    }

    static int setProperty(VTermProp property, VTermValue *value, void *user)
    {
        Emulator &self = of(user);
        if (property == VTERM_PROP_CURSORVISIBLE) {
            self.m_showsCursor = value->boolean != 0;
        } else if (property == VTERM_PROP_CURSORSHAPE) {
            self.m_shape = CursorShape(std::clamp(value->number - VTERM_PROP_CURSORSHAPE_BLOCK, 0, 2));
        } else if (property == VTERM_PROP_MOUSE) {
            self.m_wantsMouse = value->number != VTERM_PROP_MOUSE_NONE;
        } else if (property == VTERM_PROP_ALTSCREEN) {
            if (!self.m_grid.isAlternate())
                self.m_mainCursor = self.cursor();
            self.m_grid.setAlternate(value->boolean != 0);
        }
        return 1;
    }

    static int unknownSequence(const char *, const long *, int, const char *, char last, void *user)
    {
        if (last == EscapeFilter::eraseHistory)
            of(user).m_grid.eraseHistory();
        return 1;
    }
};

Emulator::Emulator(QObject *parent)
    : QObject(parent)
    , m_vterm(vterm_new(usualSize.height(), usualSize.width()), vterm_free)
    , m_grid(usualSize)
{
    static const VTermStateCallbacks callbacks{.putglyph = Callbacks::putGlyph,
                                               .movecursor = Callbacks::moveCursor,
                                               .scrollrect = Callbacks::scroll,
                                               .erase = Callbacks::erase,
                                               .setpenattr = Callbacks::setPen,
                                               .settermprop = Callbacks::setProperty};
#if VTERM_VERSION_MAJOR == 0 && VTERM_VERSION_MINOR < 2
    using VTermStateFallbacks = VTermParserCallbacks;
#endif
    static const VTermStateFallbacks fallbacks{.csi = Callbacks::unknownSequence};
    vterm_set_utf8(m_vterm.get(), 1);
    vterm_output_set_callback(
        m_vterm.get(),
        [](const char *bytes, size_t size, void *user) { Callbacks::of(user).m_input.append(bytes, qsizetype(size)); },
        this);
    VTermState *state = vterm_obtain_state(m_vterm.get());
    vterm_state_set_callbacks(state, &callbacks, this);
    vterm_state_set_unrecognised_fallbacks(state, &fallbacks, this);
    vterm_state_reset(state, 1);
}

Emulator::~Emulator() = default;

void Emulator::feed(std::string_view output)
{
    // libvterm makes room on the stack for all that it is given.
    constexpr std::size_t pieceBytes = 256;
    std::string safe;
    for (std::size_t at = 0; at < output.size(); at += pieceBytes) {
        safe.clear();
        m_filter.feed(output.substr(at, pieceBytes), safe);
        write(safe);
    }
    flush();
    emit changed();
}

void Emulator::write(std::string_view safe)
{
    vterm_input_write(m_vterm.get(), safe.data(), safe.size());
}

void Emulator::flush()
{
    if (!m_input.isEmpty())
        emit input(std::exchange(m_input, {}));
}

void Emulator::resize(QSize size)
{
    size = size.expandedTo(smallestSize).boundedTo(largestSize);
    if (size == m_grid.size())
        return;
    const QPoint before = cursor();
    write("\x1b[r"); // libvterm would keep a scrolling region that no longer fits
    vterm_set_size(m_vterm.get(), size.height(), size.width());
    m_mainCursor = m_grid.resize(size, m_grid.isAlternate() ? m_mainCursor : before);
    write(moveTo(m_mainCursor));
    if (m_grid.isAlternate()) // the saved cursor is where the shell goes on
        write(concat("\x1b[m\x1b", '7', moveTo(before)));
    emit resized();
    emit changed();
}

QPoint Emulator::cursor() const
{
    VTermPos position{};
    vterm_state_get_cursorpos(vterm_obtain_state(m_vterm.get()), &position);
    return {position.col, position.row};
}

std::optional<Emulator::CursorShape> Emulator::cursorShape() const
{
    return m_showsCursor ? std::optional(m_shape) : std::nullopt;
}

bool Emulator::press(const QKeyEvent &key)
{
    if (const VTermKey named = namedKeyOf(key.key()); named != VTERM_KEY_NONE)
        vterm_keyboard_key(m_vterm.get(), named, modifiersOf(key.modifiers()));
    else if (const QByteArray bytes = bytesOf(key); !bytes.isEmpty())
        m_input += (key.modifiers().testFlag(Qt::AltModifier) ? "\x1b" : "") + bytes;
    else
        return false;
    flush();
    return true;
}

void Emulator::type(const QString &text)
{
    m_input += text.toUtf8();
    flush();
}

void Emulator::paste(const QString &text)
{
    QString typed = QString(text).replace("\r\n", "\r").replace('\n', '\r');
    typed.removeIf([](QChar one) { return one.category() == QChar::Other_Control && one != '\r' && one != '\t'; });
    if (typed.isEmpty())
        return;
    vterm_keyboard_start_paste(m_vterm.get());
    m_input += typed.toUtf8();
    vterm_keyboard_end_paste(m_vterm.get());
    flush();
}

void Emulator::moveMouse(QPoint cell, Qt::KeyboardModifiers modifiers)
{
    vterm_mouse_move(m_vterm.get(), cell.y(), cell.x(), modifiersOf(modifiers));
    flush();
}

void Emulator::pressMouse(Button button, bool down, Qt::KeyboardModifiers modifiers)
{
    vterm_mouse_button(m_vterm.get(), int(button), down, modifiersOf(modifiers));
    flush();
}

void Emulator::setFocused(bool focused)
{
    (focused ? vterm_state_focus_in : vterm_state_focus_out)(vterm_obtain_state(m_vterm.get()));
    flush();
}

} // namespace vitrine::ui
