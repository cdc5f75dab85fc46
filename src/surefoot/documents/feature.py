from pathlib import Path

from surefoot.feature.protocol import Feature, OpenFeature, Services


class Documents(Feature):
    def profiles(self) -> list[Path]:
        return [*Path(__file__).with_name("profiles").glob("*.md")]

    def open(self, services: Services) -> OpenFeature:
        from surefoot.documents.open_feature import OpenDocuments

        return OpenDocuments()


FEATURE = Documents()
