import json


def read_schema(text):
    """Versions of msgspec list a union's members in different orders, so this sorts them."""
    return json.loads(text, object_hook=lambda d: d | {"anyOf": sorted(d.get("anyOf", ()), key=repr)})
