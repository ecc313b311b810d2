// What a box can send to the app: RFB streams, pictures and text.
#include "desk.h"
#include "ui/screen/vnc_client.h"
#include "ui/text/plain.h"

#include <QBuffer>
#include <QRandomGenerator>
#include <QtTest/qtestdata.h>

#include <sys/socket.h>

using namespace vitrine;
using namespace vitrine::ui;

namespace {

QByteArray numbers(std::initializer_list<int> values)
{
    QByteArray bytes;
    for (const int value : values)
        bytes.append(char(value >> 8)).append(char(value));
    return bytes;
}

QByteArray greeting(int width, int height)
{
    const QByteArray noAuthentication = QByteArray::fromHex("0101 00000000");
    const QByteArray formatAndName = QByteArray::fromHex("2018 0001 00ff00ff00ff 100800 000000 00000000");
    return "RFB 003.008\n" + noAuthentication + numbers({width, height}) + formatAndName;
}

QByteArray update(const QRect &area, int encoding, const QByteArray &payload = {})
{
    return numbers({0, 1, area.x(), area.y(), area.width(), area.height(), encoding >> 16, encoding}) + payload;
}

QByteArray orange(const QRect &area)
{
    return update(area, 0, QByteArray::fromHex("0080ff00").repeated(area.width() * area.height()));
}

// A viewer whose server sends `stream` and then stays silent until hangUp().
struct Viewer
{
    explicit Viewer(const QByteArray &stream, Millis patience = 1h)
    {
        int ends[2] = {-1, -1};
        QCOMPARE(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
        server.reset(ends[0]);
        QCOMPARE(::write(server.get(), stream.data(), stream.size()), stream.size());
        client = std::make_unique<VncClient>(UniqueFd(ends[1]), false, patience);
        QObject::connect(client.get(), &VncClient::changed, [this] { client->takeChanges(frame); });
        QObject::connect(client.get(), &VncClient::ended, [this] { ended = true; });
    }
    void hangUp() const { ::shutdown(server.get(), SHUT_WR); }

    UniqueFd server;
    QImage frame;
    bool ended = false;
    std::unique_ptr<VncClient> client;
};

QByteArray encoded(QSize size, const char *format)
{
    QImage image(size, QImage::Format_RGB32);
    image.fill(Qt::red);
    QBuffer buffer;
    image.save(&buffer, format);
    return buffer.data();
}

} // namespace

class UntrustedInputTest : public QObject
{
    Q_OBJECT

    const QByteArray m_good = greeting(8, 8) + orange({2, 2, 2, 2});

private slots:
    void aGoodStreamIsPaintedAndMayChangeSize()
    {
        const Viewer plain(m_good);
        EVENTUALLY(!plain.frame.isNull());
        QCOMPARE(plain.frame.pixel(3, 3), 0xffff8000);
        QCOMPARE(plain.frame.pixel(4, 4), 0xff000000);

        const Viewer resized(m_good + update({0, 0, 20, 10}, -223) + orange({18, 8, 2, 2}));
        EVENTUALLY(resized.frame.size() == QSize(20, 10) && resized.frame.pixel(19, 9) == 0xffff8000);
    }

    void aMalformedStreamEndsTheSession_data() // NOLINT(readability-identifier-naming)
    {
        QTest::addColumn<QByteArray>("stream");
        QTest::newRow("not RFB") << QByteArray("HTTP/1.1 200 OK\r\n\r\n");
        QTest::newRow("wants a password") << "RFB 003.008\n" + QByteArray::fromHex("0102") + QByteArray(16, 'x');
        QTest::newRow("no pixels") << greeting(0, 0);
        QTest::newRow("16 GiB of pixels") << greeting(65535, 65535);
        QTest::newRow("grows to 16 GiB") << m_good + update({0, 0, 65535, 65535}, -223);
        QTest::newRow("draws outside") << m_good + orange({7, 7, 4, 4});
        QTest::newRow("unknown encoding") << m_good + update({0, 0, 1, 1}, 12345);
        QTest::newRow("unknown message") << m_good + QByteArray(300, 99);
        QTest::newRow("16 GiB cursor") << m_good + update({0, 0, 65535, 65535}, -239);
        QTest::newRow("4 GiB clipboard") << m_good + QByteArray::fromHex("03000000 ffffffff");
    }
    void aMalformedStreamEndsTheSession()
    {
        QFETCH(QByteArray, stream);
        const Viewer viewer(stream);
        EVENTUALLY(viewer.ended);
    }

    void aStreamMayBeCutOrStallAnywhere()
    {
        for (qsizetype length = 0; length <= m_good.size(); ++length) {
            const Viewer stalled(m_good.left(length)); // destroying it must return
            const Viewer cut(m_good.left(length));
            stalled.client->sendKey('a', false);
            cut.hangUp();
            EVENTUALLY(cut.ended);
        }
    }

    void aStallInsideAMessageEndsTheSession()
    {
        const Viewer viewer(m_good.chopped(1), 20ms);
        EVENTUALLY(viewer.ended);
    }

    void noiseInAnyEncodingEndsWithTheStream()
    {
        QRandomGenerator random(1);
        for (int round = 0; round < 240; ++round) {
            constexpr int encodings[] = {1, 2, 5, 16, -239, -240}; // the last two are cursors
            QByteArray noise(200, 0);
            for (char &byte : noise)
                byte = char(random.bounded(2) ? 0 : random.bounded(256));
            const Viewer viewer(m_good + update({0, 0, 8, 8}, encodings[round % 6], noise));
            viewer.hangUp();
            EVENTUALLY(viewer.ended);
        }
    }

    void onlyAPngNoLargerThanAScreenIsDecoded()
    {
        const QByteArray png = encoded({1280, 800}, "png");
        QCOMPARE(decodePicture(png, 320).size(), QSize(320, 200));
        QCOMPARE(decodePicture(png, 320).pixelColor(9, 9), QColor(Qt::red));
        QVERIFY(decodePicture(png.left(60), 320).isNull());
        QVERIFY(decodePicture(encoded({3841, 8}, "png"), 320).isNull());
        QVERIFY(decodePicture(encoded({8, 2161}, "png"), 320).isNull());
        QVERIFY(decodePicture(encoded({8, 8}, "bmp"), 320).isNull());
        QVERIFY(decodePicture("<svg width='8' height='8'/>", 320).isNull());
    }

    void aCommandCannotHideAnyOfItself()
    {
        const std::string reversing = QString(QChar(0x202e)).toStdString();
        QCOMPARE(plainBlock("ls\r\n\trm\r\x1b[K" + reversing + "\xff"), "ls\n\trm\\u000d\\u001b[K\\u202e\uFFFD");
    }
};

VITRINE_TEST(UntrustedInputTest)
#include "untrusted_input_test.moc"
