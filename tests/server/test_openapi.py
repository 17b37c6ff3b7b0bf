"""Schemathesis sends whatever the OpenAPI description allows, and much that it does not."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

pytestmark = pytest.mark.slow

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
def test_no_request_breaks_the_server_or_its_description(server, mode):
    games = [server.new_game(**options) for options in ({}, {"dice": "real"}, {"start": False})]
    operations = [
        found.ok()
        for found in schemathesis.openapi.from_url(f"{server.url}/openapi.json").get_all_operations()
    ]
    assert len(operations) > 10

    def check(case):
        # A real game and token, or nothing would get past the door. Its own address gives it its own limits.
        game = games[len(repr(case.body)) % len(games)]
        if "id" in case.path_parameters:
            case.path_parameters["id"] = game.id
        case.call_and_validate(headers=game.headers | {"X-Forwarded-For": "192.0.2.1"}, checks=CHECKS)

    for operation in operations:
        if operation.body or mode == schemathesis.GenerationMode.POSITIVE:
            tries = settings(
                max_examples=15 if operation.body else 4, suppress_health_check=list(HealthCheck)
            )
            tries(given(operation.as_strategy(generation_mode=mode))(check))()
