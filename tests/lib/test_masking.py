import json
import random

import pytest

from ...lib.masking import MASK, masked, secrets_in

SECRET = "hunter2-Zq9xK4mW"
KEYS = ["password", "new_password", "smtp_pass", "X-API-Key", "accessToken", "Set-Cookie", "Authorization", "auth"]


@pytest.mark.parametrize(
    "value",
    [
        {"headers": [{"name": "Authorization", "value": SECRET}]},
        {"headers": [["Authorization", SECRET]]},
        {"domain": [["access_token", "=", SECRET]]},
        {"credentials": {"user": "me", "pin": SECRET}},
        f"curl -H 'Authorization: Basic {SECRET}' localhost",
        f"Authorization: {SECRET}",
        f"Bearer {SECRET}",
        f"Cookie: lang=hu; session_id={SECRET}",
        f"https://localhost/a?page=1&api_key={SECRET}&b=2",
        f"postgres://odoo:{SECRET}@localhost/db",
        f'{{"client_secret": "two words {SECRET}"}}',
        f"PASSWORD = {SECRET}",
        f"use sk-proj-{SECRET}",
        f"use glpat-{SECRET}",
        f"Jelszó: {SECRET}",
        {"contraseña": SECRET},
        f"-----BEGIN PRIVATE KEY-----\n{SECRET.replace('-', '+')}\n-----END PRIVATE KEY-----",
    ],
)
def test_a_secret_is_hidden(value):
    assert SECRET[-8:] not in json.dumps(masked(value))


@pytest.mark.parametrize(
    "value",
    [
        {"max_tokens": 100, "author": "Jókai", "passport": "seen", "secretary": "Éva", "password": ""},
        {"name": "Chocolate cookie", "value": 12},
        ["Cookies", "Milk"],
        "Cookie: 12 boxes. Reset your password in Settings. Payable to the bearer immediately.",
        "Authorization: pending",
        "https://localhost:8069/odoo?mail=a@b.hu",
    ],
)
def test_ordinary_values_stay(value):
    assert masked(value) == value


def test_a_password_after_a_login_is_hidden():
    assert masked("Odoo login admin / Hunter2!x today") == f"Odoo login admin / {MASK} today"


def test_a_mask_hides_one_value_and_not_the_rest_of_a_text():
    assert masked("token: abc and pay HU42 1177") == f"token: {MASK} and pay HU42 1177"


def test_a_secret_is_hidden_at_any_depth_and_wherever_it_is_echoed():
    dice = random.Random(5)
    for _ in range(200):
        value = {dice.choice(KEYS): SECRET}
        for _ in range(dice.randrange(5)):
            value = dice.choice([[1, value], {"inner": value, "note": f"sent {SECRET}!"}])
        assert SECRET not in json.dumps(masked(value, secrets_in(value)))
        assert SECRET in json.dumps(value)
