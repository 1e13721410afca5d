import stat
import zipfile
from contextlib import suppress

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from ...lib.skillpack import archive, front_matter
from ...lib.skillpack import skill_md as format_
from ...lib.skillpack.values import MEGABYTE, Limits, Package, PackageError
from ..skill_packages.common import BODY, FILES, skill_files, skill_md, zip_of

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
SMALL = Limits(files=10, megabytes=1)
letters = st.characters(blacklist_categories=["Cs"], blacklist_characters="\0")
texts = st.lists(
    st.text(letters, max_size=6) | st.sampled_from(["---", "\n---\n", "\r\n", ": ", " #", '"']), max_size=5
)
texts = texts.map("".join)
nested = st.recursive(texts, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner), max_leaves=4)
keys = st.sampled_from(["license", "compatibility", "allowed-tools", "metadata", "version"]) | texts
paths = st.lists(st.text("aé -_", min_size=1, max_size=3), min_size=1, max_size=3).map(lambda up: "/".join(up) + ".x")
packages = st.builds(
    Package,
    name=texts | st.just("a-" * 60),
    description=texts | st.just("long " * 300),
    body=texts,
    files=st.dictionaries(paths | st.just("inner/SKILL.md"), st.binary(max_size=20), max_size=3),
    extra=st.dictionaries(keys, nested, max_size=3),
    settings=st.dictionaries(texts, nested | st.integers(), max_size=2),
)


def read(files, limits=SMALL):
    return archive.read("upload.zip", zip_of(files), limits)


@seeded
@given(st.lists(packages, min_size=1, max_size=2))
def test_packages_come_back_as_they_went(given):
    found = archive.read("skills.zip", archive.write(given), Limits())
    assert found in (given, given[::-1])


@seeded
@given(packages)
def test_what_is_written_keeps_to_the_format(package):
    front = yaml.load(format_.write(package).decode().split("---", 2)[1], yaml.BaseLoader)
    assert front.keys() <= {"name", "description", "license", "compatibility", "allowed-tools", "metadata"}
    assert front["name"] == format_.slug(front["name"]) != ""
    assert 0 < len(front["description"].strip()) <= len(front["description"]) <= 1024
    assert all(isinstance(value, str) for value in [*front.pop("metadata", {}).values(), *front.values()])


@seeded
@given(st.dictionaries(keys, nested, max_size=3))
def test_kept_front_matter_is_read_back(front):
    assert front_matter.mapping_in(front_matter.as_yaml(front)) == front


@seeded
@given(st.text("ab:-[]{}&*!|>'\"#\\U0 \t\r\n", max_size=40))
def test_no_front_matter_loses_the_body(front):
    assert format_.parse(f"---\n{front}\n---\nThe body".encode()).body.endswith("The body")


@seeded
@given(st.integers(0, 900), st.binary(min_size=1, max_size=4))
def test_a_damaged_zip_is_read_or_refused(place, damage):
    data = zip_of(skill_files())
    with suppress(PackageError):
        assert archive.read("a.zip", data[:place] + damage + data[place + len(damage) :], SMALL)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Use when: a claim comes in", "Use when: a claim comes in"),
        ("Use when:\n  a claim: any", "Use when: a claim: any"),
        ("First line\nand an unindented one", "First line and an unindented one"),
        (">-\n  Folded\n  text", "Folded text"),
        ("|\n  Two\n  lines", "Two\nlines"),
        ("\n  On the next line", "On the next line"),
        ('"Say "hello" twice"', 'Say "hello" twice'),
        ("'It's fine'", "It's fine"),
        ("[Draft] Claims", "[Draft] Claims"),
        ("[to do: fill in]", "[to do: fill in]"),
        ("**Bold** start", "**Bold** start"),
        ("Post to #finance daily", "Post to #finance daily"),
        ("Post daily\n  to #finance too", "Post daily to #finance too"),
        ("Claims  # a comment", "Claims"),
        ("Use when: asked\n# a comment", "Use when: asked"),
        ("As in\n<example>\nuser: Hi\nassistant: Go\n</example>", "As in <example> user: Hi assistant: Go </example>"),
        ("Use when: an <example> is asked for", "Use when: an <example> is asked for"),
        ('"Car \\ud83d\\ude97"', "Car 🚗"),
        ('"A null\\0"', "A null"),
        ("no", "no"),
        ("\n  - Claims\n  - Trips", "Claims; Trips"),
        ("", "Mileage"),
    ],
)
def test_descriptions_as_people_type_them(typed, meant):
    package = format_.parse(skill_md(description=typed, more="version: 1.10\ntags: [a, b]\n"))
    assert (package.name, package.description, package.body) == ("mileage-claims", meant, BODY)
    assert package.extra == {"version": "1.10", "tags": ["a", "b"]}


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf", b"\n\n"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_line_endings_and_marks(start, ending):
    package = format_.parse(start + skill_md().replace(b"\n", ending.encode()))
    assert (package.description, package.body) == ("Work out a mileage claim.", BODY.replace("\n", ending))


@pytest.mark.parametrize(
    "front",
    [
        "  name: trips\n  description: Use when: asked\n---\n",
        "name: trips\ndescription: Use when: asked\n---",
    ],
)
def test_indented_front_matter_and_a_title_on_its_last_line(front):
    assert format_.parse(f"---\n{front}{BODY}".encode()) == Package("trips", "Use when: asked", BODY)


FRONT = "name: trips\ndescription: Use when: asked\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("top", "body"),
    [
        (f"---\n{FRONT}", BODY),
        (f"---\n{FRONT}", f"\n{BODY}"),
        (f"---\n{FRONT}", f"\nYou work out claims.\n\n{BODY}"),
        (f"---\n{FRONT}", "\nAsk first.\n\nNote: never guess.\n"),
        (f"---\n{FRONT}", ""),
        (f"{FRONT}---\n", BODY),
        (FRONT, f"\n{BODY}"),
    ],
)
def test_front_matter_without_its_first_or_last_line(top, body, ending):
    package = format_.parse((top + body).replace("\n", ending).encode())
    assert package == Package("trips", "Use when: asked", body.replace("\n", ending))


@pytest.mark.parametrize("before", ["# Trips\n\n", "````skill\n", "<!-- Made by a tool -->\n"])
def test_what_stands_before_the_front_matter_stays_in_the_body(before):
    assert format_.parse(f"{before}---\n{FRONT}---\n{BODY}".encode()) == Package(
        "trips", "Use when: asked", before + BODY
    )


@pytest.mark.parametrize("text", ["---\nNote: no front matter.\n", "# Forms\n\nName: ask for it.\nThen file it.\n"])
def test_prose_is_no_front_matter(text):
    assert format_.parse(text.encode()).body == text


def test_tabs_and_a_wide_colon():
    package = format_.parse("---\nname：里程\ndescription:\tTrips\nmetadata:\n\tauthor: Kim\n---\n".encode())
    assert package == Package("里程", "Trips", "", extra={"metadata": {"author": "Kim"}})


def test_a_key_with_spaces_is_not_lost_beside_a_fault():
    package = format_.parse(skill_md(more="hint: [a] [b]\nlicense: MIT\nlast checked: March\n"))
    assert "March" in str(package.extra)


def test_without_front_matter_all_is_body():
    assert archive.read("Mileage Claims.md", BODY.encode(), SMALL) == [Package("Mileage Claims", "Mileage", BODY)]


def test_aliases_are_not_expanded():
    package = format_.parse(skill_md(more="a: &a [x, x]\nb: &b [*a, *a]\nc: " + "[" * 5000 + "\n"))
    assert package.extra["b"] == "&b [*a, *a]"


def test_an_edit_after_the_export_wins():
    written = format_.write(Package("Mileage Claims", "long " * 300, BODY))
    assert format_.parse(written.replace(b'"mileage-claims"', b"trips")).name == "trips"


@pytest.mark.parametrize("folder", ["", "./", "other-name/", "repo-main/skills/mileage/", "windows\\"])
def test_a_skill_anywhere_in_a_zip(folder):
    [package] = read({**skill_files(folder), "__MACOSX/._SKILL.md": b"\0"})
    assert (package.name, package.body, package.files) == ("mileage-claims", BODY, FILES)


def test_many_skills_in_any_letter_case():
    files = {"a/skill.md": skill_md("a"), "b/SKILL.md": skill_md("b"), "b/skill.md": b"x", "README.md": b""}
    assert [(package.name, package.files) for package in read(files)] == [("a", {}), ("b", {"skill.md": b"x"})]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_without_the_utf8_flag(encoding):
    name = "díj.md".encode(encoding)
    data = zip_of({"SKILL.md": skill_md(), "Q" * len(name): b"1"}).replace(b"Q" * len(name), name)
    assert archive.read("a.zip", data, SMALL)[0].files == {"díj.md": b"1"}


def link():
    entry = zipfile.ZipInfo("notes")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def test_a_link_outside_every_skill_is_left_out():
    assert read({**skill_files(), link(): b"README.md"})[0].files == FILES


def test_a_zip_that_takes_too_long(monkeypatch):
    monkeypatch.setattr(archive, "MAX_SECONDS", -1)
    with pytest.raises(PackageError, match="too long to read"):
        read(skill_files())


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"../up": b""}, "leads out"),
        ({"a\\..\\..\\up": b""}, "leads out"),
        ({"/top": b""}, "leads out"),
        ({"C:\\top": b""}, "leads out"),
        ({link(): b"../notes"}, "is a link"),
        ({"a": b"", "a/b": b""}, "both a file and a folder"),
        ({"a/b": b"1", "a\\b": b"2"}, "two different files"),
        ({f"{number}": b"" for number in range(11)}, "more than 10 files"),
        ({"zeros": bytes(MEGABYTE)}, "larger than 1 MB"),
        ({"SKILL.md": b"PNG\0\0\0 picture"}, "not a text file"),
        ({"SKILL.md": b""}, "is empty"),
        ({"SKILL.md": skill_md(more="".join(f"k{n}: [\n" for n in range(5001)))}, "10000 keys and values"),
        ({"SKILL.md": skill_md(more=f"x: [{'a,' * 10_001}]\n")}, "10000 keys and values"),
        ({"SKILL.md": skill_md(more="metadata:\n  ai-skills: '[1]'\n")}, "damaged"),
    ],
)
def test_refusals_name_their_cause(more, cause):
    with pytest.raises(PackageError, match=cause):
        read({"SKILL.md": skill_md(), **more})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250", "iso8859-2"])
def test_a_skill_md_as_editors_save_it(encoding):
    text = "---\nname: díj\ndescription: Árvíztűrő\n---\nKérj útiköltség-előleget."
    expected = [Package("díj", "Árvíztűrő", "Kérj útiköltség-előleget.")]
    assert archive.read("SKILL.md", text.encode(encoding), SMALL, "HU") == expected
    assert archive.read("a.zip", archive.zipped({"SKILL.md": text.encode(encoding)}), SMALL, "HU") == expected


def test_bombs_of_other_kinds():
    many = {f"{n}/{name}": data for n in range(5) for name, data in (("SKILL.md", b"x"), ("z", bytes(900_000)))}
    with pytest.raises(PackageError, match="times its size"):
        read(many)
    with pytest.raises(PackageError, match="unusual compression"):
        archive.read("a.zip", zip_of(skill_files(), zipfile.ZIP_BZIP2), SMALL)
    honest, claimed = (size.to_bytes(4, "little") for size in (5 * MEGABYTE, 9))
    lying = zip_of({"SKILL.md": skill_md(), "z": bytes(5 * MEGABYTE)}).replace(honest, claimed)
    with pytest.raises(PackageError, match="damaged"):
        archive.read("a.zip", lying, SMALL)
