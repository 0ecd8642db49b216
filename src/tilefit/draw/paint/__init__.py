"""From a scene to a `Drawing`. A change to how pictures look goes here."""
