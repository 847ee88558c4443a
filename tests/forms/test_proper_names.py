"""The texts are model-written."""

import pytest

from lexitool.engine.analyser.morphology.analyse import analyse
from lexitool.progress import Progress
from lexitool.records.corpus import Document
from lexitool.services.induction.forms import every_form

SPANISH = """Los ríos grandes llevan agua, y el río Nilo no es ni corto ni pequeño. Las casas tienen puertas.
Los niños cantan canciones de Beethoven para la OTAN. Una casa tiene una puerta y un niño canta.
Hablan con los Capetos, y un Capeto habla con ellos en Seychelles. Ciudades hay muchas, y esta ciudad crece.
Por la mañana compramos pan, leche, queso, huevos, naranjas y manzanas en el mercado del pueblo viejo.
Después mi hermana lee libros largos sobre árboles, flores, pájaros, caballos, perros y gatos negros.
Cuando llega el invierno, nuestros vecinos encienden fuegos, cierran ventanas y cuentan historias antiguas.
Cada verano los pescadores salen temprano con sus barcos, tienden redes y vuelven cansados por la noche.
Allí trabajan médicos, maestros, pintores, cocineros y soldados que nunca olvidan su tierra ni su lengua.
Sobre la mesa quedan platos, vasos, cuchillos, papeles, cartas, llaves, zapatos, sombreros y relojes.
Entre montañas altas corren caminos estrechos hacia campos verdes, bosques oscuros y lagos profundos."""
FINNISH = """Hän asuu nyt Saksassa ja puhuu usein Saksan kouluista. Tänään Saksa ja Kiina ovat suuria maita.
Uusi talo on Kiinassa, ja se on Kiinan suurin. Lapset menevät aamulla kouluun, lukevat kirjoja, syövät
leipää, juovat maitoa, laulavat lauluja sekä leikkivät pihalla koiran kanssa, kunnes äiti tulee kotiin."""


def filed(language, text):
    side = every_form(language, [Document(str(n), "", text) for n in range(3)], Progress())
    found = analyse(side, Progress())
    return {
        form: found.dictionary_forms[group] for form, group in zip(found.forms, found.groups, strict=True)
    }


@pytest.fixture(scope="module")
def spanish():
    # As in a real text, most names never change.
    places = [f"{first}{vowel}zk" for first in "BDFGJMPT" for vowel in "aeiou"]
    return filed("es", f"{SPANISH} Van a {' y a '.join(places)}.")


@pytest.mark.parametrize("name", ["Nilo", "Beethoven", "OTAN", "Seychelles"])
def test_a_name_is_not_filed_under_a_word_that_it_resembles(spanish, name):
    assert spanish[name] == name


def test_a_plural_name_and_a_word_that_opens_sentences_are_still_filed(spanish):
    assert (spanish["Capetos"], spanish["Ciudades"]) == ("Capeto", "ciudad")


def test_names_are_filed_like_any_word_where_they_inflect():
    finnish = filed("fi", FINNISH)
    assert (finnish["Saksassa"], finnish["Kiinan"]) == ("Saksa", "Kiina")
