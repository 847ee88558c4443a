import json
import uuid

from hypothesis import given
from hypothesis import strategies as st

from lexitool.lexicon.ids import derived_id


@given(st.lists(st.text() | st.integers(), max_size=4))
def test_a_derived_id_is_the_standard_uuid_of_its_names(names):
    namespace = uuid.UUID("6f0c1f0e5a534d0b9c573b1de1c2a7b4")
    assert derived_id(*names) == str(uuid.uuid5(namespace, json.dumps(names)))
