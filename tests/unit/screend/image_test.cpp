#include "screend/image.h"
#include "support/test_registry.h"

#include <algorithm>

using namespace vitrine::screend;

class ImageTest : public QObject
{
    Q_OBJECT

    static Image filled(Size size, std::uint32_t colour)
    {
        Image image(size);
        for (int y = 0; y < size.height; ++y)
            std::fill(image.row(y).begin(), image.row(y).end(), colour);
        return image;
    }

private slots:
    void differenceEnclosesEveryChangedPixel()
    {
        const Image before({20, 10});
        Image after = before;
        QVERIFY(difference(before, after).isEmpty());
        after.row(3)[7] = 1;
        QCOMPARE(difference(before, after), (Rect{7, 3, 1, 1}));
        after.row(5)[2] = 1;
        after.row(6)[4] = 1;
        QCOMPARE(difference(before, after), (Rect{2, 3, 6, 4}));
        after.row(0)[19] = 1;
        after.row(9)[0] = 1;
        QCOMPARE(difference(before, after), (Rect{0, 0, 20, 10}));
        QCOMPARE(difference(before, Image({10, 30})), (Rect{0, 0, 20, 30}));
    }

    void shrinkingWeighsPixelsByTheAreaTheyCover()
    {
        Image image({3, 3});
        image.row(1)[1] = 0x900000; // a ninth of each new pixel
        image.row(0)[0] = 0x000009; // four ninths of the first
        const Image small = shrunkToFit(image, 2);
        QCOMPARE(small.row(0)[0], 0x100004U);
        QCOMPARE(small.row(1)[1], 0x100000U);
    }

    void shrinkingKeepsProportionsAndPlainColours()
    {
        for (const auto &[from, to] : {std::pair<Size, Size>{{390, 844}, {296, 640}},
                                       {{641, 7}, {640, 7}},
                                       {{3840, 1}, {640, 1}},
                                       {{3840, 3840}, {640, 640}},
                                       {{320, 200}, {320, 200}}})
            QVERIFY(shrunkToFit(filled(from, 0xFF8001), 640) == filled(to, 0xFF8001));
    }
};

VITRINE_TEST(ImageTest)
#include "image_test.moc"
