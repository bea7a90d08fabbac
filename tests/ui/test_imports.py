"""The clients' modules import each other without circles."""

import graphlib

import grimp


def test_no_import_of_the_clients_leads_back_to_its_module():
    graph = grimp.build_graph("cardtable", cache_dir=None)
    clients = tuple(f"cardtable.{name}." for name in ("ui", "web", "presenter"))
    modules = [module for module in graph.modules if module.startswith(clients)]
    imports = {module: graph.find_modules_directly_imported_by(module) for module in modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) > 100
