// The file that is handed in. `identity` says whose sheet this is, and of which assignment.
const MAX_FILE_BYTES = 1e6;

// Its message names the words to show, and `details` fill their gaps.
class RefusedFile extends Error {
  constructor(reason, details = {}) {
    super(reason);
    this.details = details;
  }
}

function saveAnswerFile({ assignment, sheet, title, student, name, file }, answers) {
  const content = { format: 1, assignment, sheet, title, student_id: student, name, answers };
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(content, null, 1)], { type: "application/json" }));
  link.download = file;
  link.click();
}

// Unlike file.text(), this knows the UTF-16 that some editors save.
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = reject;
    reader.readAsText(file);
  });
}

async function contentOf(file) {
  const keepDigits = (_, value, typed) => (typeof value === "number" ? typed?.source ?? String(value) : value);
  try {
    return file.size > MAX_FILE_BYTES ? null : JSON.parse(await textOf(file), keepDigits);
  } catch {
    return null;
  }
}

// The same rules as grader/lms/student_files.py: a file with no sheet code is known by its title.
function checkOwner(content, identity) {
  const otherAssignment = new RefusedFile("other-assignment", { title: content.title ?? "?" });
  const bare = (id) => String(id).trim().toLowerCase().replace(/^0+(?=\d+$)/, "");
  if ((content.assignment ?? identity.assignment) !== identity.assignment) throw otherAssignment;
  if (!identity.ids.map(bare).includes(bare(content.student_id))) {
    throw new RefusedFile("other-student", { id: content.student_id });
  }
  const isThisSheet = content.sheet
    ? content.sheet === identity.sheet
    : !content.assignment || identity.titles.includes(content.title ?? identity.title);
  if (!isThisSheet) throw otherAssignment;
}

// Its answers by item, without the blank ones.
async function readAnswerFile(file, identity) {
  const content = await contentOf(file);
  if (content?.answers?.constructor !== Object || !content.student_id) throw new RefusedFile("damaged");
  checkOwner(content, identity);
  const answers = Object.entries(content.answers).filter(([, answer]) => answer !== null);
  if (answers.some(([, answer]) => typeof answer !== "string")) throw new RefusedFile("damaged");
  return new Map(answers.filter(([, answer]) => answer.trim()));
}
