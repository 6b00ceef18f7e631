"""PNG, JPEG, WebP and GIF files. A page gets only their pixels, encoded afresh."""

import io
import warnings

from PIL import Image, ImageOps, UnidentifiedImageError

from rulesrun import limits
from rulesrun.look.pictures import MOST_BYTES, Flawed, Picture

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_LOSSLESS_PIXELS = 300 * 300
_SMALLER = "save a smaller copy: 1,500 pixels along a card's longer edge is enough to print"


def check(data: bytes) -> None:
    """Raises Flawed unless the whole picture can be decoded."""
    _decoded(data, 1)


def fitted(data: bytes, pixels: int) -> Picture:
    """The picture upright, with no edge longer than `pixels`, and without its metadata. Raises Flawed."""
    image = _decoded(data, pixels)
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA", "P") else None
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = image.point(lambda grey: grey / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    while True:
        image.thumbnail((pixels, pixels))
        saved, is_small = io.BytesIO(), image.width * image.height <= _LOSSLESS_PIXELS
        image.save(saved, "WEBP", quality=90, method=2, lossless=is_small, icc_profile=profile)
        if saved.tell() <= MOST_BYTES:
            return Picture(saved.getvalue(), "image/webp")
        pixels, profile = max(image.size) * 3 // 4, None


def _decoded(data: bytes, pixels: int) -> Image.Image:
    """A JPEG is decoded at no more than the size that is wanted, which is much quicker."""
    too_many = f"more than the {limits.PICTURE_PIXELS:,} that a picture may have"
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise Flawed(f"has {image.width:,} x {image.height:,} pixels, {too_many}", _SMALLER)
            image.draft(None, (pixels, pixels))
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
            return image
    except Image.DecompressionBombError:
        raise Flawed(f"has too many pixels, {too_many}", _SMALLER) from None
    except UnidentifiedImageError:
        hint = "it is damaged, or another kind of file under this name; export it again"
        raise Flawed("is not a PNG, JPEG, WebP or GIF picture", hint) from None
    except Flawed:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds, from OSError to struct.error
        raise Flawed(
            f"is damaged: {error}", "export it again, or copy it again if it was cut short"
        ) from None
