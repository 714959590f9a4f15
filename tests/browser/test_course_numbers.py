"""What learners type into the course's own numeric questions."""

from question_driver import BANK, outcomes

# id: (right, wrong with its own feedback, plain wrong, asked about), worked out from each prompt
TYPED = {
    "add-up-the-parts": (["8", "4 + 3 + 1 = 8"], ["6", "14", "7"], ["8.4"], ["4+3+1"]),
    "bias-from-four-fits": (["1", "1.0"], ["1.33", "4/3", "2", "4", "5"], ["1.1"], ["1,000"]),
    "floor-from-standard-deviation": (["9", "9 m²", "9m^2"], ["3 m", "0"], ["8.5"], ["3²"]),
    "rows-per-fold": (["160 rows"], ["40", "200"], ["159.5", "80%"], ["4 x 40"]),
    "rmse-from-mse": (["30", "$30k", "30 thousand dollars"], ["900"], ["30.4"], ["$30,000"]),
    "always-benign-error-rate": (["2", "2%"], ["98%", "100"], ["2.4"], ["0.02", "10/500"]),
    "degree-for-eight-houses": (["7", "degree 7", "7th"], ["8"], ["6.5"], ["7 or 8"]),
    "pick-degree-from-errors": (["4", "Degree 4."], ["1", "7", "10"], ["3.5"], ["four"]),
    "count-degree-three-weights": (["9 weights"], ["7", "10", "4"], ["8"], ["5 + 4"]),
    "which-step-to-keep": (
        ["100 steps", "after 100"],
        ["1,000", "10 000"],
        ["99.5"],
        ["1.000"],
    ),
    "forward-selection-candidates": (["27 models"], ["30", "120", "720"], ["3"], ["10+9+8"]),
    "lasso-one-feature": (["w = .5", "1/2"], ["0.615", "0.65", "0"], ["0.504", "-0.5"], ["0.5%"]),
    "compute-the-penalty": (["5", "50/10"], ["25", "10", "1.4", "−1.4"], ["5.04"], ["5%"]),
    "cross-entropy-of-a-miss": (["2.3", "2.3026"], ["-2.3", "1", "0.105"], ["2.4"], ["2,303"]),
    "huge-lambda-classifier": (["0.7", "70%"], ["50%", "0.3", "1"], ["0.704"], ["0.7%", "70"]),
    "shrink-factor": (["0.99", "99%"], ["0.01", "0.995", "0.9", "0.5"], ["1", "0.9904"], ["99"]),
    "one-update": (["2.2", "2,20"], ["1.6", "2.3", "1.9", "1.3"], ["2.204"], ["2,200"]),
}


def test_the_numeric_questions_answer_what_learners_type(page):
    page.goto(BANK)
    for name, groups in TYPED.items():
        kinds = zip(["right", "explained", "wrong", "asked"], groups, strict=True)
        expected = {text: kind for kind, texts in kinds for text in texts}
        assert outcomes(page, name, list(expected)) == expected, name
