import random
import time

import pytest

from ...lib.memory import ranking, vectors
from ...lib.memory.preferences import sounds_standing
from ...lib.memory.secrets import secret_in
from ...lib.search import bm25

# Put together here, so that no scanner takes this file for a leak.
RANDOM = "a8Kq2Zr9Lm4X" + "v7Tb1Nc6Yd3W"
SECRETS = {
    "password": """
        My password is hunter2
        my password is swordfish
        The wifi password for the Budapest office is Tavasz2027!
        password: correct horse battery staple
        The admin password was changed to Xy7!abc
        Login admin, pwd=s3cret
        DB_PASSWORD=letmein99
        {"password": "open sesame"}
        Use Xy7!abcd as the password.
        The portal password is 123456
        Password for bank.example.com: kiskutya
        A wifi jelszó Titok123
        A jelszavam: almafa
        A NAV jelszava az Alma1234
        Mi contraseña es Verano2027
        La contraseña del banco es girasol
        Das Passwort lautet Sommer27!
        Das WLAN-Kennwort ist sonnenblume
        Mon mot de passe est Été2027
        postgres://odoo:s3cret@db.example.com/prod
        The PIN is 4821
        The PIN for the fuel card is 4821.
        CVV 123
        The password I use for NAV is Alma1234
        Password to the shared drive is Blue42sky
        Odoo login admin / Hunter2!x
        A netbank belépés: penzugy / Alma1234
        Our wifi: Sunflower2024!
        Our wifi: Sun-flower2024!
        WIFI: SUNFLOWER2024!
        Odoo login: admin, Hunter2!x
        A netbank belépés: penzugy / alma1234
        NAV belépés: teszt / Alma.1234
        The VPN login for the warehouse is anna@example.com/Gravel77
        Zugangsdaten: buchhaltung / winter#27
        The router admin / Hunter2!x
        Login to the bank portal with penzugy and Alma1234
        The guest WiFi is "Tisza2027".
    """,
    "key": f"""
        Use sk-proj-{RANDOM}
        ghp_{RANDOM}{RANDOM}
        AKIA{"Q" * 12}7P2M
        The API key for the courier is {RANDOM}
        Az aláírókulcs: ce-8f5e-215119fa7dd621DLMRHRLH2S
        The API key is {"abcdefgh" * 3}
        sk-{"abcdefgh" * 3}
        Authorization: Bearer {RANDOM}
        Authorization: Basic YWRtaW46YWRtaW4=
        Cookie: session_id={RANDOM}
        -----BEGIN RSA PRIVATE KEY-----
    """,
    "card": """
        Company card 4111 1111 1111 1111, expires 09/29
        tarjeta 5555-5555-5555-4444
        378282246310005
        Amex 3782 822463 10005.
        Card 4111\u00a01111\u00a01111\u00a01111 12/29
    """,
    "identity": """
        Her SSN is 123-45-6789
        Passport number: C01X00T47
        His passport no. is 533380006
        Személyi igazolvány száma: 123456AB
        TAJ szám: 123 456 788
        Mi DNI es 12345678Z
        Personalausweisnummer L01X00T47
        Numéro de sécurité sociale : 1 85 05 78 006 084 36
    """,
}
PROSE = """
    Passwords must be changed every 90 days
    The password is stored in 1Password
    The password is in the safe.
    The password for the portal is kept by Anna
    The password policy is strict
    A password is required
    The wifi password is on the whiteboard
    Password: ask the office manager
    The password is 12 characters long
    The password was reset on 2027-01-02
    Password reset links go to it@example.com
    Never send a password to suppliers
    The PDF password is the customer number
    The password for Portal2 is managed by IT
    A jelszót negyedévente cserélni kell
    A jelszó a széfben van
    La contraseña es obligatoria
    Das Passwort ist abgelaufen
    Le mot de passe est dans le coffre
    The API key is rotated monthly, see https://wiki.example.com/keys/2027a1b2c3d4e5f6
    The secret to a quick close is reconciling daily
    The token limit is 128000
    The company card ends in 4242
    IBAN HU42 1177 3016 1111 1018 0000 0000
    IBAN DE89 3704 0044 0532 0130 00
    Bankszámla: 11773016-11111018-00000000
    Adószám: 12345678-2-42, EU VAT HU12345678
    EAN 4006381333931 is the blue marker
    Call +36 30 123 4567
    Her passport expires on 2029-05-17
    The passport ending in 4321 is at the embassy
    Passport renewals go to account 529100
    A személyi jövedelemadó 463100 számlára megy
    Személyi jellegű ráfordítás: 551000
    Social security is booked to 473100
    The password for the wifi is Anna's responsibility
    La contraseña es confidencial
    Her login is anna2
    The login is Anna2@example.com
    The login page is https://portal.example.com/Login2027
    The wifi bill is INV/2027/00042, booked to 527100
    The wifi bills are kept in Invoices/March2027
    Netbank fees: 532100
    VPN: WireGuard
    The user is Office365 admin
    A belépés dátuma: 2027-01-02
    Pin the 2027 budget to the dashboard
"""


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


@pytest.mark.parametrize("kind", SECRETS)
def test_secrets_are_found(kind):
    assert [text for text in lines(SECRETS[kind]) if secret_in(text) != kind] == []


def test_prose_about_secrets_is_not():
    assert [text for text in lines(PROSE) if secret_in(text)] == []


def test_no_text_makes_the_check_slow():
    chance, parts = random.Random(4), ["password ", "for ", "a", "1", " ", ":", "token ", "passport ", "-", ".", "pin "]
    parts += ["login ", "/", "A"]
    texts = [part * 4000 for part in parts] + ["password for " * 400, "password for " + "a" * 4000]
    texts += ["".join(chance.choices(chance.sample(parts, 3), k=4000)) for _text in range(30)]
    started = time.process_time()
    for text in texts:
        secret_in(text[:4000])
    assert time.process_time() - started < 10


def test_standing_preferences():
    for text in ("Always answer in Hungarian", "I prefer tables", "Mindig magyarul válaszolj", "Prefiero los euros"):
        assert sounds_standing(text, "")
    assert sounds_standing("Short answers", "Preferences")
    assert not sounds_standing("Tisza always pays late", "Tisza")


def test_a_word_travels_two_links_and_a_hub_gains_no_more_than_a_leaf():
    scores = ranking.spread([{1: 1.0}], {1, 2, 3, 4}, [(1, 2), (3, 2), (3, 4)])
    assert list(bm25.best(scores, 9)) == [1, 2, 3]
    scores = ranking.spread([{1: 1.0, 2: 1.0, 3: 1.0}], range(1, 10), [(8, 1), (8, 2), (9, 3)])
    assert scores[8] == scores[9]


def test_a_word_does_not_travel_through_what_cannot_be_seen():
    assert ranking.spread([{1: 1.0}], {1, 3}, [(1, 2), (2, 3)]) == {1: 1.0}


def test_fusing_is_by_score_and_not_by_rank():
    assert list(bm25.best(ranking.fused({1: 9.0, 2: 8.9, 3: 1.0}, {1: 0.3, 2: 0.8, 3: 0.81}), 3)) == [2, 1, 3]


def test_packed_vectors_keep_their_neighbours():
    chance = random.Random(7)
    rows = [[chance.gauss(0, 1) for _dimension in range(96)] for _row in range(200)]
    wanted = vectors.packed([value + chance.gauss(0, 0.5) for value in rows[42]])
    assert vectors.nearest(wanted, enumerate(vectors.signs(vectors.packed(row)) for row in rows), 1) == [42]
    assert vectors.cosine(wanted, vectors.packed(rows[42])) > 0.8
    assert vectors.packed([0.0]) == vectors.packed([float("nan"), 1.0]) == b""
