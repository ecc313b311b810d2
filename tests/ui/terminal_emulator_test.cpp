// What a terminal makes of output, however strange, and what it sends for keys.
#include "support/test_registry.h"
#include "ui/terminal/emulator.h"
#include "ui/terminal/selection.h"

#include <QKeyEvent>
#include <QRandomGenerator>
#include <QtTest/qtestdata.h>

using namespace vitrine::ui;

namespace {

struct Terminal : Emulator
{
    explicit Terminal(QSize size = {20, 4})
    {
        resize(size);
        connect(this, &Emulator::input, [this](const QByteArray &bytes) { sent += bytes; });
    }

    QString all() const
    {
        Selection selection;
        selection.selectAll(grid());
        return selection.text(grid());
    }
    GridCell at(int column, int row = 0) const { return grid().line(grid().topLine() + row).cells.at(column); }

    QByteArray sent;
};

} // namespace

class TerminalEmulatorTest : public QObject
{
    Q_OBJECT

private slots:
    void outputBecomesText_data()
    {
        QTest::addColumn<QByteArray>("output");
        QTest::addColumn<QString>("text");
        const auto row = [](const char *name, const QByteArray &output, const QString &text) {
            QTest::newRow(name) << output << text;
        };
        row("wide and combining", "测e\u0301🙂≤", "测e\u0301🙂≤");
        row("a long line is one", QByteArray(45, 'x') + "\r\ny", QString(45, 'x') + "\ny");
        row("a full line is not continued", QByteArray(20, 'x') + "\r\ny", QString(20, 'x') + "\ny");
        row("a wide character wraps early", QByteArray(19, 'x') + "测", QString(19, 'x') + "测");
        row("half of a wide character", "测试\r\x1b[Cx", " x试");
        row("insert and delete", "abcdef\r\x1b[2P\x1b[C\x1b[@", "c def");
        row("repeat", "a\x1b[3b", "aaaa");
        row("repeat of nothing", "\x1b[9999bx", "x");
        row("line drawing", "\x1b(0lqk\x1b(Bq", "┌─┐q");
        row("not UTF-8", "a\xff\xe2z\xc2\x9b!", "a\uFFFD\uFFFDz!");
        row("direction override", "a\xe2\x80\xaez", "az"); // NOLINT(misc-misleading-bidirectional)
        row("clipboard", "a\x1b]52;c;ZXZpbA==\az\x1b]52;c;?\x1b\\", "az");
        row("title, and its report", "\x1b]0;rm -rf\a\x1b[21tz", "z");
        row("device control", "\x1bP$q\"p\x1b\\z", "z");
        row("a thousand arguments", "\x1b[" + QByteArray("1;").repeated(1000) + "mz", "z");
        row("forty arguments", "\x1b[" + QByteArray("1;").repeated(40) + "mz", "z");
        row("a huge number", "\x1b[99999999999999999999Dz", "z");
        row("the alternate screen", "a\x1b[?1049hb\x1b[?1049lc", "ac");
        row("reset on the alternate screen",
            "1\r\n2\r\n3\r\n4\r\n5\x1b[?1049h\x1b"
            "cz",
            "1\nz");
        row("clear", "1\r\n2\r\n3\r\n4\r\n5\x1b[H\x1b[2J\x1b[3Jz", "z");
    }
    void outputBecomesText()
    {
        QFETCH(QByteArray, output);
        QFETCH(QString, text);
        Terminal whole;
        Terminal bytewise;
        whole.feed(output.toStdString());
        for (const char byte : output)
            bytewise.feed({&byte, 1});
        QCOMPARE(whole.all(), text);
        QCOMPARE(bytewise.all(), text);
        QCOMPARE(whole.sent, QByteArray());
    }

    void cellsHaveTheirWidthsAndColours()
    {
        Terminal terminal;
        terminal.feed("\x1b[1;38;5;208;48;2;1;2;3m测\x1b[0;38:2::4:5:6me\u0301\x1b[mx");
        QCOMPARE(terminal.cursor(), QPoint(4, 0));
        QVERIFY(terminal.at(0).pen == (Pen{{Ink::Indexed, {208}}, {Ink::Rgb, {1, 2, 3}}, true}));
        QVERIFY(terminal.at(2).pen == (Pen{{Ink::Rgb, {4, 5, 6}}}));
        QVERIFY(terminal.at(3).pen == Pen());
    }

    void theScrollbackIsBounded()
    {
        Terminal terminal;
        for (int line = 0; line < 10'500; ++line)
            terminal.feed(std::to_string(line) + "\r\n");
        const QStringList lines = terminal.all().split('\n');
        QCOMPARE(lines.size(), 10'003);
        QCOMPARE(lines.last(), "10499");
    }

    void resizingWrapsAnewAndKeepsThePrompt()
    {
        Terminal terminal;
        const QString text = "one\n" + QString("测x").repeated(15) + "\n$ ";
        terminal.feed(QString(text).replace("\n", "\r\n").toStdString());
        for (const QSize size : {QSize(11, 2), QSize(60, 9), QSize(13, 3)})
            terminal.resize(size);
        terminal.feed("\x1b[?1049h\x1b[Hvim");
        terminal.resize({50, 8});
        terminal.feed("\x1b[?1049lls");
        QCOMPARE(terminal.all(), text + "ls");
        QCOMPARE(terminal.cursor(), QPoint(4, 2));
    }

    void wordsAndLinesAreSelectedAcrossAWrap()
    {
        Terminal terminal;
        terminal.feed("look at (/work/src/address.ts:12) now\r\nnext");
        Selection selection;
        selection.begin(terminal.grid(), {1, 3}, Selection::Unit::Word);
        QCOMPARE(selection.text(terminal.grid()), "/work/src/address.ts:12");
        selection.begin(terminal.grid(), {1, 3}, Selection::Unit::Line);
        QCOMPARE(selection.text(terminal.grid()), "look at (/work/src/address.ts:12) now");
    }

    void keysAreThoseOfXterm()
    {
        Terminal terminal;
        const auto bytesOf = [&](Qt::Key key, Qt::KeyboardModifiers modifiers = {}, const QString &text = {}) {
            terminal.press(QKeyEvent(QEvent::KeyPress, key, modifiers, text));
            return std::exchange(terminal.sent, {});
        };
        QCOMPARE(bytesOf(Qt::Key_C, Qt::ControlModifier), "\x03");
        QCOMPARE(bytesOf(Qt::Key_BracketLeft, Qt::ControlModifier), "\x1b");
        QCOMPARE(bytesOf(Qt::Key_Space, Qt::ControlModifier), QByteArray(1, 0));
        QCOMPARE(bytesOf(Qt::Key_Space, Qt::ShiftModifier, " "), " ");
        QCOMPARE(bytesOf(Qt::Key_Period, Qt::AltModifier, "."), "\x1b.");
        QCOMPARE(bytesOf(Qt::Key_Backtab, Qt::ShiftModifier), "\x1b[Z");
        QCOMPARE(bytesOf(Qt::Key_Left, Qt::ControlModifier), "\x1b[1;5D");
        QCOMPARE(bytesOf(Qt::Key_F5), "\x1b[15~");
        QCOMPARE(bytesOf(Qt::Key_Shift, Qt::ShiftModifier), "");
        terminal.feed("\x1b[?1h");
        QCOMPARE(bytesOf(Qt::Key_Up), "\x1bOA");
    }

    void aPasteCannotLeaveItsBracket()
    {
        Terminal terminal;
        terminal.paste("a\r\nb\n");
        terminal.feed("\x1b[?2004h");
        terminal.paste("é\x1b[201~\x03rm");
        QCOMPARE(terminal.sent, "a\rb\r\x1b[200~é[201~rm\x1b[201~");
    }

    void noiseLeavesItUsable()
    {
        const QByteArrayList pieces{"\x1b[",  "\x1b[", "\x1b[?", "\x1b",  ";",    ";",  ":",  "0",  "1",  "2",
                                    "6",      "7",     "69",     "1049",  "9999", "\n", "\t", "\b", "测", "\u0301",
                                    "\u3099", "\0337", "\0338",  "\x1b#", "h",    "l",  "r",  " ",  "$"};
        QRandomGenerator random(qEnvironmentVariableIntValue("VITRINE_NOISE_SEED"));
        Terminal terminal;
        for (int round = 0; round < 3000; ++round) {
            QByteArray noise;
            while (noise.size() < 100)
                noise += random.bounded(4) != 0
                             ? pieces[random.bounded(pieces.size())]
                             : QByteArray(1, char(random.bounded(2) ? random.bounded(64, 127) : random.bounded(256)));
            terminal.feed(noise.toStdString());
            if (round % 5 == 0) {
                terminal.feed("\x18\x1b[3J");
                terminal.resize({random.bounded(60), random.bounded(20)});
            }
            QVERIFY(QRect({}, terminal.grid().size()).contains(terminal.cursor()));
        }
        terminal.feed("\x18\x1b"
                      "c\x1b[3Jfine");
        QCOMPARE(terminal.all(), "fine");
    }
};

VITRINE_TEST(TerminalEmulatorTest)
#include "terminal_emulator_test.moc"
