"""The catalogues in translations/ hold a finished translation of each of the source's strings, and nothing else."""
import json
import re
import subprocess
from xml.etree import ElementTree

import pytest

from harness import REPO

LUPDATE = "/usr/lib/qt6/bin/lupdate"
CONTEXT = "vitrine::ui::Tr"
PLURAL_FORMS = {"en": 2, "de": 2, "zh_CN": 1}
# Arguments, and the patterns of a file dialog's filter, which Qt finds only between ASCII brackets.
PLACEHOLDER = re.compile(r"%L?(?:\d+|n)|\(\*[^)]*\)")


def messages_in(catalogue):
    return {(context.findtext("name"), message.findtext("source"), message.findtext("comment", ""),
             message.get("numerus") == "yes"): message
            for context in catalogue.iter("context") for message in context.iter("message")}


def faults_of(message, plural_forms):
    source, translation = message.findtext("source"), message.find("translation")
    is_plural = message.get("numerus") == "yes"
    texts = [form.text or "" for form in (translation.findall("numerusform") if is_plural else [translation])]
    checks = {
        translation.get("type"): translation.get("type"),
        "wrong number of plural forms": is_plural and len(texts) != plural_forms,
        "empty": not all(text.strip() for text in texts),
        "other placeholders": any(text and sorted(PLACEHOLDER.findall(text)) != sorted(PLACEHOLDER.findall(source))
                                  for text in texts),
        "a plural in brackets": any(re.search(r"\w\(e?[sn]\)", text) for text in texts),
    }
    return [fault for fault, found in checks.items() if found]


def catalogue_of(language):
    return ElementTree.parse(REPO / f"translations/vitrine_{language}.ts").getroot()


@pytest.fixture(scope="module")
def in_source(tmp_path_factory):
    found = tmp_path_factory.mktemp("lupdate") / "source.ts"
    subprocess.run([LUPDATE, "-silent", "-I", ".", "ui", "app", "-ts", found], cwd=REPO, check=True)
    return set(messages_in(ElementTree.parse(found)))


def test_each_language_that_the_app_offers_has_a_catalogue():
    offered = re.findall(r'\{"(\w+)", "', (REPO / "ui/text/language.h").read_text())
    present = [file.stem.removeprefix("vitrine_") for file in (REPO / "translations").glob("*.ts")]
    assert sorted(offered) == sorted(present) == sorted(PLURAL_FORMS)
    assert [catalogue_of(language).get("language") for language in offered] == offered


def test_every_string_is_filed_where_the_app_looks_it_up(in_source):
    """lupdate can lose track of the namespace, and the string then stays English although it has a translation."""
    assert in_source
    assert [key for key in in_source if key[0] != CONTEXT] == []


@pytest.mark.parametrize("image", ["stdlib", "workstation"])
def test_the_description_of_a_built_in_image_is_among_the_strings(image, in_source):
    recipe = json.loads((REPO / f"resources/images/{image}/recipe.json").read_text())
    assert (CONTEXT, recipe["description"], "", False) in in_source, "Copy it into ui/settings/image_rows.cpp."


@pytest.mark.parametrize("language", PLURAL_FORMS)
def test_a_catalogue_has_the_strings_of_the_source(language, in_source):
    wanted = {key for key in in_source if language != "en" or key[-1]}
    assert set(messages_in(catalogue_of(language))) == wanted, "Run `ninja -C build update-translations`."


@pytest.mark.parametrize("language", PLURAL_FORMS)
def test_every_entry_is_finished(language):
    assert {message.findtext("source"): faults for message in catalogue_of(language).iter("message")
            if (faults := faults_of(message, PLURAL_FORMS[language]))} == {}


@pytest.mark.parametrize("source, state, texts, fault", [
    ("Stop", "unfinished", ["Stoppen"], "unfinished"),
    ("Stop", "vanished", ["Stoppen"], "vanished"),
    ("Stop", None, [" "], "empty"),
    ("%1 of %2", None, ["%1 von %1"], "other placeholders"),
    ("The first %L1", None, ["Die ersten %1"], "other placeholders"),
    ("All files (*)", None, ["所有文件（*）"], "other placeholders"),
    ("%n file(s)", None, ["%n Dateien"], "wrong number of plural forms"),
    ("%n file(s)", None, ["%n Datei", ""], "empty"),
    ("%n file(s)", None, ["%n Datei", "Dateien"], "other placeholders"),
    ("%n file(s)", None, ["%n file", "%n file(s)"], "a plural in brackets"),
])
def test_a_faulty_entry_is_found(source, state, texts, fault):
    numerus = "yes" if "%n" in source else "no"
    body = "".join(f"<numerusform>{text}</numerusform>" for text in texts) if numerus == "yes" else texts[0]
    mark = f' type="{state}"' if state else ""
    entry = f'<message numerus="{numerus}"><source>{source}</source><translation{mark}>{body}</translation></message>'
    assert faults_of(ElementTree.fromstring(entry), 2) == [fault]
