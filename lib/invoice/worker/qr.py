"""Decode the QR codes in a picture, where zxing-cpp is installed."""

from importlib.util import find_spec

from PIL import Image

CAN_DECODE = bool(find_spec("zxingcpp"))
_MAX_CODES = 10


def codes_in(grey: Image.Image) -> tuple[str, ...]:
    if not CAN_DECODE:
        return ()
    import zxingcpp

    found = zxingcpp.read_barcodes(grey, formats=zxingcpp.BarcodeFormat.QRCode, try_rotate=False)
    return tuple(dict.fromkeys(code.text for code in found))[:_MAX_CODES]
