from tests.programs import program


def test_without_the_corpus_the_reviews_are_for_practice_and_still_marked(kit):
    # The kit knows what the handout's classifier counts, and must ask any other.
    for mistakes in ([], ["lowercases"]):
        kit.run(program("file", *mistakes))
        assert "These are for practice only" in kit.page
        assert "The words that it counted are marked" in kit.page
        assert "<mark><strong>good</strong></mark>" in kit.page
        assert "check.py --explain " in kit.page
