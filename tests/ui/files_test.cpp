// The Files tab on a real box: browsing, previews, and files of any name in both directions.
#include "access.h"
#include "desk.h"
#include "dropping.h"
#include "forms.h"
#include "ui/files/names.h"
#include "ui/files/preview_content.h"

#include <QBuffer>
#include <QDir>
#include <QFileDialog>
#include <QLineEdit>
#include <QTreeView>

using namespace vitrine;
using namespace vitrine::ui;

namespace {

QByteArray png(QSize size, QImage::Format format = QImage::Format_RGB32)
{
    QImage image(size, format);
    image.fill(Qt::red);
    QBuffer buffer;
    image.save(&buffer, "png");
    return buffer.data();
}

} // namespace

class FilesTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<test::Desk> m_desk;
    std::string m_id;
    QTemporaryDir m_here;

    QTreeView *table() const { return qobject_cast<QTreeView *>(m_desk->find("files")); }
    QString read(const std::string &cmd) { return QString::fromStdString(m_desk->run(m_id, cmd).out.value_or("")); }

    QStringList names() const
    {
        QStringList listed;
        for (int row = 0; table() && row < table()->model()->rowCount(); ++row)
            listed << table()->model()->index(row, 0).data().toString();
        return listed;
    }

    void select(const QString &name)
    {
        EVENTUALLY(names().contains(name));
        table()->setCurrentIndex(table()->model()->index(int(names().indexOf(name)), 0));
    }

    void open(const QString &path)
    {
        qobject_cast<QLineEdit *>(m_desk->find("folderPath"))->clear();
        m_desk->type("folderPath", path + '\r');
    }

    QString make(const QString &name, const QByteArray &content)
    {
        return test::saveFile(m_here.filePath(name), content);
    }

    void choose(const QString &button, const QString &path)
    {
        if (m_desk->find("dismissTransfer"))
            m_desk->click("dismissTransfer");
        m_desk->click(button);
        EVENTUALLY(m_desk->find(button + "Dialog"));
        auto *dialog = qobject_cast<QFileDialog *>(m_desk->find(button + "Dialog"));
        dialog->findChild<QLineEdit *>("fileNameEdit")->setText(path);
        static_cast<QDialog *>(dialog)->accept();
        EVENTUALLY(m_desk->find("dismissTransfer"));
    }

private slots:
    void initTestCase()
    {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        m_desk = std::make_unique<test::Desk>();
        m_id = m_desk->startBox("Files");
        m_desk->run(m_id, R"sh(mkdir -p odd/in many; cd odd; printf 'caf\xe9\r\nbar\r\n' >$'-l\xe9\n<b>.txt'; : >empty
            printf 'a\0b' >binary; seq 900000 >long; mkfifo pipe; ln -s nowhere dangling; echo deep >in/deep
            ln -s /etc/passwd in/out; cd ../many; seq 5100 | xargs touch)sh");
        m_desk->window().go({Place::Box, m_id});
        m_desk->openTab("Files");
    }
    void cleanupTestCase() { m_desk.reset(); }

    void browsingAndPreviewsLeaveNoTrace()
    {
        const std::size_t before = m_desk->call(operations::steps, {m_id})->steps.size();
        select("odd");
        QTest::keyClick(table(), Qt::Key_Return);
        EVENTUALLY(names()
                   == QStringList({"in", "-l\\xe9\\x0a<b>.txt", "binary", "dangling", "empty", "long", "pipe"}));
        select(names()[1]);
        EVENTUALLY(m_desk->text("previewText") == "café\nbar\n");
        QCOMPARE(test::accessProblems(m_desk->window()), QStringList());
        select("long");
        EVENTUALLY(m_desk->text("previewText").startsWith("1\n2\n"));
        QCOMPARE(m_desk->text("previewFacts"), "Shown in part · 6.2 MB");
        for (const auto &[name, title] : {std::pair("binary", "No preview"),
                                          {"empty", "An empty file"},
                                          {"pipe", "No preview"},
                                          {"dangling", "A link that leads to no file"}}) {
            select(name);
            const QString wanted = title; // Clang 14 cannot capture a binding
            EVENTUALLY(m_desk->text("previewTitle") == wanted);
        }
        m_desk->click("folderUp");
        EVENTUALLY(m_desk->text("previewName") == "odd");

        open("many");
        EVENTUALLY(m_desk->text("folderCount").startsWith("The first 5"));
        m_desk->type("folderFilter", "999");
        EVENTUALLY(names() == QStringList({"1999", "2999", "3999", "4999", "999"}));
        open("/nowhere");
        EVENTUALLY(m_desk->text("folderText") == "There is no \"/nowhere\" in the box.");
        m_desk->click("folderUp");
        EVENTUALLY(names().contains("work"));
        QCOMPARE(m_desk->call(operations::steps, {m_id})->steps.size(), before);
    }

    void aDownloadStaysInItsFolderAndReplacesNothing()
    {
        const QDir target(QFileInfo(make("down/_l__<b>.txt", "mine")).path());
        open("odd");
        select("-l\\xe9\\x0a<b>.txt");
        choose("download", target.path());
        QCOMPARE(test::contentOf(target.filePath("_l__<b>.txt")), "mine");
        QCOMPARE(test::contentOf(target.filePath("_l__<b> (2).txt")), "caf\xe9\r\nbar\r\n");

        select("in");
        choose("download", target.path());
        QCOMPARE(test::contentOf(target.filePath("in/deep")), "deep\n");
        QVERIFY(!QFileInfo(target.filePath("in/out")).isSymLink());
        QVERIFY2(m_desk->text("transferText").contains("1 left out, “out”"), qPrintable(m_desk->text("transferText")));
        QCOMPARE(m_desk->call(operations::steps, {m_id})->steps.at(0).actor, Actor::Human);
    }

    void uploadsWorkDuringATakeoverAndAskBeforeReplacing()
    {
        m_desk->run(m_id, "mkdir up");
        m_desk->click("control");
        EVENTUALLY(m_desk->text("control") == "Hand back");
        m_desk->openTab("Files");
        open("up");
        EVENTUALLY(m_desk->text("folderTitle") == "This folder is empty");
        choose("upload", make("up/红 #1.png", png({300, 200})));
        select("红 #1.png");
        EVENTUALLY(m_desk->share("previewPicture", Qt::red) > 0.05);

        make("up/tree/a/b", "b");
        const QStringList dropped{make("up/红 #1.png", "second"), m_here.filePath("up/tree/")};
        QVERIFY(test::dropFiles(*table(), dropped));
        m_desk->click("confirm");
        EVENTUALLY(names() == QStringList({"tree", "红 #1 (2).png", "红 #1.png"}));
        QVERIFY(test::dropFiles(*table(), {dropped[0], m_here.filePath("gone")}));
        EVENTUALLY(m_desk->find("replaceFiles"));
        QTest::keyClick(m_desk->find("replaceFiles"), Qt::Key_Space);
        m_desk->click("confirm");
        EVENTUALLY(m_desk->text("transferText").startsWith("“gone” was not uploaded."));
        EVENTUALLY(m_desk->text("previewText") == "second");

        m_desk->click("control");
        m_desk->click("confirm");
        EVENTUALLY(m_desk->text("control") == "Take over");
        QCOMPARE(read("cat up/tree/a/b; touch up/new"), "b");
        EVENTUALLY(names().contains("new"));
        QVERIFY(m_desk->call(operations::stop, {m_id}));
        EVENTUALLY(m_desk->text("filesPlaceTitle") == "This box has stopped");
    }

    void previewsAreBounded()
    {
        QCOMPARE(PreviewContent::of(png({6000, 5000}, QImage::Format_Mono), true).kind,
                 PreviewContent::PictureTooLarge);
        QCOMPARE(PreviewContent::of(png({64, 64}).left(60), true).kind, PreviewContent::BrokenPicture);
        QCOMPARE(PreviewContent::of(png({9000, 1}), true).picture.size(), QSize(2048, 1));
        QCOMPARE(PreviewContent::of(QByteArray(100'000, 'x'), true).text.size(), 2001);
        QCOMPARE(PreviewContent::of("\xef\xbb\xbf<svg/>\r\x1b", true).text, "<svg/>\n\\u001b");
        QCOMPARE(PreviewContent::of(QByteArray::fromHex("fffe e900 0d00 0a00"), true).text, "é\n");
    }

    void aNumberedNameStillFits()
    {
        const std::string name = QString("é").repeated(124).toStdString() + ".tar.gz";
        const std::string free = freeName(name, [&name](const std::string &tried) { return tried == name; });
        QVERIFY(free.size() <= 255 && free.ends_with("é (2).tar.gz"));
        QCOMPARE(harmlessName("a\xe2\x80\xaegnp.sh"), "a_gnp.sh"); // NOLINT(misc-misleading-bidirectional)
    }
};

VITRINE_TEST(FilesTest)
#include "files_test.moc"
