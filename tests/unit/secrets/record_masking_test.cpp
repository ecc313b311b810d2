#include "secrets/record_masking.h"
#include "support/test_registry.h"

using namespace vitrine;

class RecordMaskingTest : public QObject
{
    Q_OBJECT

private slots:
    void acceptsWhateverMaskingGives()
    {
        Masks masks;
        masks.add("hunter2-hunter2");
        masks.add("**starred**");
        for (const char *text :
             {"", "plain", "hunter2-hunter2", "a hunter2-hunter2 b hunter2-hunter2", "**hunter2-hunter2*",
              "**** and hunter2-hunter2 ***** x", "a***starred***b", "**starred****starred**"})
            QVERIFY2(isMaskedFormOf(masks.apply(text), text), text);
    }

    void refusesWordsThatTheBoxWrote()
    {
        for (const char *answer :
             {"", "do merge", "do ****", "**** merge it now", "**** please ****", "**** not **** merge ****"})
            QVERIFY2(!isMaskedFormOf(answer, "don't merge it, I said not yet"), answer);
    }
};

VITRINE_TEST(RecordMaskingTest)
#include "record_masking_test.moc"
