# An assignment for bayes-grader. Edit it, then run `grader generate` on this folder.
title: {title}
language: {language}

# The seed decides everyone's numbers. Keep it, issued.json and key/ away from students.
seed: {seed}

# Bank ids (`grader problems` lists them) or your own files, such as my-problem.yaml.
# To give everyone the textbook's numbers, write:  - {{use: "10.1", variant: textbook}}
problems:{problems}

# A part is worth 1 point and a proof 4. To change some:
# points: {{1c: 2, 5: 6}}

# Numbers are held to three significant digits. Instead: exact, {{digits: 4}}, {{abs: 0.001}} or {{rel: 0.01}}.
# tolerance: {{digits: 3}}
# item_tolerance: {{1c: {{abs: 0.01}}}}

# Printed at the top of every sheet. Markdown, with mathematics in $...$.
# instructions: "You have **90 minutes**. Calculators are allowed."

# For an exam: so many sets of numbers, named A, B, ..., in place of one for each student.
# versions: 4
# Printed sheets then have no advice on typing, unless you say:
# on_paper: false

# The above, but for the title, is frozen once sheets are issued.
# `grader grade --rekey` applies new points and tolerances, and `grader generate --reword` new wording and instructions.
# Everything below may be changed at any time.

# due: 2027-03-14 23:59
# timezone: Asia/Seoul
# late_penalty: {{per_day: 10%}}
# extensions: {{20270001: 2027-03-17 23:59}}
# excused: [20270002]

# Let students see it and hand it in through `grader serve`.
# online: true
