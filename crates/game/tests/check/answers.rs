//! Verdicts on answers as people and models write them.

use make24_game::Reason;

use crate::{BAD, GOOD, expect, verdict};

#[test]
fn answers_that_other_scorers_get_wrong() {
    for line in include_str!("answers.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let hand = format!("{} = {}", case["cards"], case["target"]).replace('"', "");
        let verdict = verdict(&hand, "", case["answer"].as_str().unwrap());
        assert_eq!(verdict.reason.name(), case["expected"], "{line}");
    }
}

#[test]
fn markup_around_the_answer_is_passed_over() {
    expect(
        Reason::Ok,
        &[
            "*GOOD*",
            "***GOOD***.",
            "__GOOD__",
            "`GOOD = 24`",
            "$$GOOD$$",
            r"\(GOOD = 24\).",
            r"\[ GOOD \]",
            r"\\(GOOD\\)",
            r"\(GOOD\) = \(24\)",
            "**GOOD** = **24**",
            "**$GOOD$**",
            "\"GOOD\"",
            "“GOOD”",
            "```python\nGOOD\n```",
            "\\[\nGOOD = 24\n\\]\n",
            "GOOD\n\n---\n",
            "<b>GOOD</b>",
            "GOOD ✅",
            "\\begin{align*}\nGOOD &= 24 \\\\\n\\end{align*}",
            "GOOD<|eot_id|><|endoftext|>",
            "GOOD</s>",
            "GOOD\n<｜end▁of▁sentence｜>",
            "* GOOD",
            "* **GOOD**",
            "> GOOD",
            "### GOOD",
            "1. GOOD",
            "\u{feff}GOOD\r\n",
        ],
    );
}

#[test]
fn words_around_the_answer_are_passed_over() {
    expect(
        Reason::Ok,
        &[
            "Answer: GOOD",
            "answer:GOOD",
            "**Answer:** GOOD",
            "**Answer**: **GOOD**",
            "**Final Answer: GOOD = 24**",
            "- Answer: GOOD",
            "* **Answer:** GOOD",
            "Answer：GOOD",
            "答案：GOOD。",
            "答案是GOOD",
            "The answer is GOOD.",
            "So, one way to make 24 is $GOOD$.",
            "Therefore, GOOD = 24",
            "Using 2, 3, 5 and 9: GOOD",
            "Answer: (9-5) : 1 = GOOD",
            "The expression GOOD equals 24.",
            "GOOD, which equals 24",
            "x = GOOD",
            "A = GOOD",
            "Answer = GOOD",
            "GOOD =",
            "GOOD = 24!",
            "Final Answer: The final answer is $GOOD$. I hope it is correct.",
            "Answer: [GOOD = 24]",
            r"\textbf{Answer:} GOOD",
            "GOOD = 24 (correct)",
            "GOOD = **24**, so we are done.",
            "GOOD = 24 (left: 24)",
            r"\boxed{\text{Answer: } GOOD}",
            r"\boxed{\text{GOOD = 24}}",
            "You can use GOOD to make 24.",
            "GOOD works, as required",
            "Using 2, 3, 5 and 9, the answer is GOOD",
            "For 2 3 5 9 → GOOD",
            "Solution - GOOD",
            "GOOD is a **valid** answer",
            "GOOD is **a valid** answer",
            "GOOD，用的是2、3、5、9",
            "GOOD, says your assistant<|eot_id|>",
            "GOOD — all four cards are used",
            "GOOD = 24 (4 cards, each once)",
            "GOOD = 24, not 25",
            "Got 24! GOOD",
            "It looked impossible, but GOOD = 24!",
            "(One answer is GOOD.)",
            "GOOD uses exactly 4 cards",
            "因此，GOOD＝24，每个数字只用一次。",
            "用2、3、5、9算24点：GOOD",
            "我们可以得到GOOD",
            "GOOD就是答案",
            "答：GOOD",
            "よって、GOODで24になります。",
            "式は「GOOD」です。",
            "GOODは4つの数を使います",
            "・GOOD = 24",
        ],
    );
    for verb in [
        "makes",
        "gives",
        "is",
        "gives us",
        "is equal to",
        "evaluates to",
        ", which yields",
        "等于",
        "的结果是",
        "得",
        "は",
    ] {
        expect(Reason::Ok, &[&format!("GOOD {verb} 24.")]);
        expect(Reason::WrongValue, &[&format!("GOOD {verb} 25.")]);
    }
}

#[test]
fn only_the_last_candidate_is_judged() {
    let replies = [
        "BAD\nGOOD",
        "Answer: BAD\nAnswer: GOOD\nBAD",
        "Answer:\n\n```\nGOOD\n```\nThat is all.",
        "4*6=24. Answer: GOOD\nLet me check the answer: BAD",
        "\\boxed{BAD} \\boxed {GOOD}\nAnswer: BAD",
        r"\boxed{\boxed{GOOD}}",
        r"\boxed{GOOD} or \boxed{BAD",
        "\\boxed{\nGOOD\n}",
        r"<answer>BAD</answer><ANSWER>GOOD</ANSWER>\boxed{BAD}",
        "<answer>BAD\nGOOD</answer>",
        "BAD <answer>GOOD",
        "In <answer> tags: <answer>GOOD</answer>, with <answer> before it",
        "<answer>GOOD</answer><think><answer>BAD</answer></think>",
        r"\boxed{BAD}</think>GOOD",
        r"GOOD<think>\boxed{BAD}",
        r"<think>a</think>GOOD<thinking>\boxed{BAD}</thinking>",
        "BAD\nGOOD\nThat makes 24! It uses 2, 3, 5 and 9.\n\nLet me know if you need 1 more.",
        "BAD\nGOOD\nIt is impossible without a bracket.",
        "BAD\nGOOD\n希望对你有帮助！",
        "no solution\nWait:\nGOOD",
        "BAD\nGOOD\n= 4 * 6\n\n= 24\nDone.",
        "BAD\nGOOD =\n24",
        "BAD\n\\begin{aligned}\n&GOOD \\\\\n&= 4 \\times 6 \\\\\n&= \\boxed{24}\n\\end{aligned}",
        "BAD\nSo $GOOD = \\boxed{24}$.\nBAD",
        "GOOD, so the answer is \\boxed{24}",
        "<answer>GOOD</answer><answer> ... </answer>\nBAD",
        "Use <answer></answer> and \\boxed{}.\nAnswer: GOOD\nBAD",
        "### Final Answer\nWe can make 24 like this.\n$$GOOD$$\nCheck: BAD",
        "**Final Answer** GOOD\nBAD",
        "**Answer:** Here it is:\nGOOD\n= 24\nBAD",
        "The final answer is:\n\nGOOD\nBAD",
        "Answer: BAD\n#### GOOD\nBAD",
        "#### Step 1: BAD\nGOOD",
        "#### 1. BAD\nGOOD",
        "BAD\n#### ✅ Result\nGOOD\n无法再简化。\nIt is not possible to simplify further.",
        "【答案】GOOD\n【解析】BAD",
        "最终答案：GOOD\nBAD",
        "答え：GOOD\nBAD",
        r#"{"answer": "GOOD", "note": "Answer: BAD"}"#,
        r#"{"expression": "GOOD", "answer": 24, "tries": [{"answer": "BAD"}]}"#,
        "BAD\n```json\n{\n  \"answer\": \"\\\\boxed{GOOD}\",\n  \"formula\": \"BAD\"\n}\n```",
        "{\n\"cards\": ['2', '3'],\n\"formula\": \"GOOD=24\",\n}",
        "<reasoning>Answer: BAD</reasoning>GOOD",
        "<think><reasoning>x</reasoning><answer>BAD</answer></think>GOOD",
        "Answer: BAD[/THINK]GOOD",
        "◁think▷Answer: BAD◁/think▷GOOD",
        "<|channel>thought\nAnswer: BAD<channel|>GOOD<turn|>",
        "analysisAnswer: BAD.assistantfinalGOOD",
        "<|channel|>analysis<|message|>\\boxed{BAD}</think><|end|><|channel|>final<|message|>GOOD",
        "User: as in <answer>BAD</answer>.\nAssistant: Let me solve this.\n<think>\nUser: wants 24</think>GOOD",
        "USER: as in <answer>BAD</answer>. ASSISTANT: GOOD\nUSER: or <answer>BAD</answer>?",
        "<|im_start|>user\n<answer>BAD</answer><|im_end|>\n<|im_start|>assistant\nGOOD<|im_end|>\n<|im_start|>tool\nAnswer: BAD",
        "<|start_header_id|>user<|end_header_id|>Answer: BAD<|eot_id|><|start_header_id|>assistant<|end_header_id|>\n\nGOOD<|eot_id|>",
        "user\nas in <answer>BAD</answer>.assistant\n\nGOOD",
        "<start_of_turn>user\nAnswer: BAD<end_of_turn>\n<start_of_turn>model\nGOOD<end_of_turn>",
        "<｜User｜>Answer: BAD<｜Assistant｜>GOOD",
        "[INST] Answer: BAD [/INST] GOOD</s>",
        "Answer: GOOD\nI am your assistant: BAD",
    ];
    expect(Reason::Ok, &replies);
    for reply in replies {
        let swapped = reply.replace("GOOD", BAD).replace("BAD", GOOD);
        expect(Reason::WrongValue, &[&swapped]);
    }
}

#[test]
fn a_line_of_guesses_earns_nothing() {
    expect(
        Reason::Syntax,
        &[
            "GOOD or BAD",
            "BAD or GOOD",
            "GOOD, BAD",
            "GOOD. Or BAD.",
            "GOOD; BAD",
            "GOOD = 24 or BAD = 24",
            "GOOD = 24, BAD",
            "First BAD, so GOOD",
            "A: BAD B: GOOD",
            "GOOD or no solution",
            "GOOD. There is no solution.",
            "BAD，GOOD",
        ],
    );
    expect(Reason::WrongValue, &["GOOD = BAD", "BAD = GOOD = 24"]);
}

#[test]
fn a_bare_number_beside_the_answer_must_equal_it() {
    expect(
        Reason::Ok,
        &["GOOD = 4*6 = 24", "24 = 4*6 = GOOD", "GOOD == 24.0", "GOOD＝２４", "GOOD → 24"],
    );
    expect(
        Reason::WrongValue,
        &["25 = GOOD", "GOOD = 24 = 25", "GOOD = -24", "GOOD = 49/2", "GOOD = 25!", "BAD = 24"],
    );
    expect(Reason::WrongValue, &["GOOD = 24 * 2", "GOOD = 24 = 4 * 7", "GOOD = 5!"]);
    expect(
        Reason::Ok,
        &[
            "GOOD = 4 * 7 = 24",
            "GOOD = 4!",
            "GOOD = 24!!",
            "**GOOD = 24**!",
            r"GOOD = \boxed{24}!",
            "GOOD = 24！",
        ],
    );
    expect(Reason::WrongCards, &["24", "4*6 = 24", "The answer is 24."]);
    assert_eq!(verdict("100 25 4 = 100", "countdown", "100 = 25*4").reason, Reason::Ok);
    assert_eq!(verdict("100 25 4 = 100", "countdown", "50*2 = 100").reason, Reason::WrongCards);
}

#[test]
fn what_is_not_an_answer_is_refused() {
    expect(
        Reason::NoAnswer,
        &[
            " \n",
            "I cannot solve this.",
            "<think>GOOD</think>",
            "<think>GOOD",
            "GOOD\nAnswer:",
            "analysisThe answer is GOOD",
            "<|channel|>analysis<|message|>GOOD<|end|>",
            "<think><reasoning>x</reasoning><answer>GOOD</answer>",
            "User: as in <answer>GOOD</answer>.\nAssistant: Let me see.",
            r#"{"thought": "GOOD"}"#,
        ],
    );
    expect(
        Reason::Syntax,
        &[
            "GOOD*",
            "*GOOD",
            "GOOD**",
            "GOOD +",
            "(GOOD",
            "(9-5]*3*2",
            "((",
            "not GOOD",
            "GOOD squared",
            "GOOD ≠ 24",
            "24 != GOOD",
            "GOOD is not 24",
            "GOOD doesn't equal 24.",
            "GOOD, which is wrong",
            "GOOD = 24 plus 1",
            "GOOD不等于24",
            "GOODは24ではありません",
            "GOOD = 24 ❌",
            "GOOD <= 24",
            "GOOD = 2 4",
            "GOOD # 1",
            r"\boxed{GOOD",
            "print(GOOD)",
        ],
    );
    expect(
        Reason::Operator,
        &[
            "+GOOD",
            "|5-9|*3*2",
            "abs(5-9)*3*2",
            "3^2+5+9",
            "3**2+5+9 = 23",
            "GOOD!",
            "**9**2/3-5**",
            "9%5*3*2",
            r"\sqrt{9}*(5+3)",
        ],
    );
}

#[test]
fn postfix_is_read() {
    expect(
        Reason::Ok,
        &[
            "Answer: 9 5 - 3 * 2 *",
            "**3 2 9 5 - * * = 24**",
            "In RPN: `9 5 − 3 × 2 ×`.\nDone",
            "3 2 9 5 - * *",
        ],
    );
    expect(Reason::WrongValue, &["9 5 - 3 * 2 * = 25"]);
}

#[test]
fn a_claim_of_no_solution_is_right_exactly_when_there_is_none() {
    for claim in [
        "no solution",
        "NO_SOLUTION",
        "<answer>There is no solution.</answer>",
        "None.",
        "Answer: NO",
        "The answer is none",
        "#### no solution",
        r"\boxed{\text{No solution}}",
        "7*7-7-7 = 35\nI could not find a way, so there is no valid solution for 7, 7, 7, 7.\nSorry!",
        "It's not possible to make 24.",
        "24 cannot be made.",
        "It doesn't work, there is no solution",
        "**Answer:** NO",
        "A solution does not exist.",
        "There isn't a solution",
        "It is impossible without factorials.",
        "**Final Answer**\n\nUnsolvable",
        r#"{"answer": "impossible"}"#,
        "此题无解。",
        "无法得到24",
        "解なし",
    ] {
        assert_eq!(verdict("7 7 7 7", "", claim).reason, Reason::Ok, "{claim}");
        assert_eq!(verdict("2 3 5 9", "", claim).reason, Reason::Solvable, "{claim}");
    }
    for other in [
        "I have no idea",
        "No, wait",
        "Is it impossible?",
        "It is not impossible.",
        "I cannot solve this.",
        "I wonder if there is no solution",
        "7+7+7+7 or no solution",
        "3 * 8, or else no solution",
        "no solution\n7+7+7+7",
        "<think>no solution",
        "并非无解",
        "I don't have a solution",
        "如果算不出来，就写“无解”。",
        "If there is none, write \"no solution\".",
    ] {
        assert!(!verdict("7 7 7 7", "", other).is_correct(), "{other}");
    }
    for reply in ["I cannot make 24", "24 is the target", "Cards: 24, 5, 7"] {
        assert!(!verdict("24 5 7", "any-subset", reply).is_correct(), "{reply}");
    }
}

#[test]
fn strict_and_thinking_ask_for_closed_marks() {
    for (flags, reply, is_correct) in [
        ("strict", "BAD <answer>GOOD</answer>\n<|im_end|>", true),
        ("strict", "<answer>BAD</answer> so $$\\boxed{GOOD}$$.", true),
        ("strict", "\\[\nGOOD = \\boxed{24}\n\\]", true),
        ("strict", "<answer>GOOD", false),
        ("strict", "Answer: GOOD", false),
        ("strict", "\\boxed{GOOD}\nHope that helps!", false),
        ("strict", "<answer>GOOD</answer><think>or is it", false),
        ("thinking", "<think>again</think>GOOD", true),
        ("thinking", "hm<|end|><|start|>assistant<|channel|>final<|message|>GOOD", true),
        ("thinking", "GOOD", false),
        ("thinking", "User: use <think></think>.\nAssistant: <answer>GOOD</answer>", false),
    ] {
        let reply = reply.replace("GOOD", GOOD).replace("BAD", BAD);
        assert_eq!(verdict("2 3 5 9", flags, &reply).is_correct(), is_correct, "{reply}");
    }
}

#[test]
fn only_a_marked_calculation_earns_the_format_score() {
    for (reply, score) in [
        (GOOD, 1.0),
        ("<answer>2+3</answer>", 0.1),
        (r"\boxed{2+3+5+9}", 0.1),
        ("Answer: 2+3+5+9 = 24", 0.1),
        (r#"{"formula": "2*3"}"#, 0.1),
        (BAD, 0.0),
        ("7", 0.0),
        ("<answer>7</answer>", 0.0),
        ("<answer>(-7) = 24</answer>", 0.0),
        ("<answer>2+</answer>", 0.0),
        ("<answer>2^3</answer>", 0.0),
        ("<answer>no solution</answer>", 0.0),
    ] {
        assert_eq!(verdict("2 3 5 9", "", reply).score(0.1), score, "{reply}");
    }
}
