"""The zips for Gradescope and Moodle VPL: the bundle, and the scripts through which each system starts it."""

from base64 import encodebytes

from grader.classroom.class_folder import ClassFolder
from grader.lms.bundle import PYTHON, bundle_files, zipped
from grader.lms.upload import FAULT_MESSAGE, adjustments_of
from grader.render.handout import ANSWERS_FILE
from grader.render.terminal import score_text

# Gradescope copies run_autograder from source/ to the root, so either may be the script's own place.
_FIND_ROOT = """\
#!/usr/bin/env bash
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
for root in "$here" "$here/.." "$PWD" /autograder; do
  [ -f "$root/source/bundle/__main__.py" ] && break
done
"""
_SETUP = f"""{_FIND_ROOT}\
# Nothing is installed. This fails the build, and not a student's upload, if the marker cannot start.
{PYTHON} "$root/source/bundle" check
"""
_RUN_AUTOGRADER = f"""{_FIND_ROOT}\
attempts=@ATTEMPTS@  # the most that count; 0 for no limit
results=$root/results/results.json
mkdir -p "$root/results"
rm -f "$results"
if ! {PYTHON} "$root/source/bundle" "$root" "$attempts" || [ ! -s "$results" ]; then
  echo '{{"score": 0, "output": "{FAULT_MESSAGE}"}}' > "$results"
fi
exit 0
"""

# Everything is in this one script because VPL sends it to the jail only to evaluate. Other execution files go along
# when a student presses Run too, and this bundle gives away the answers.
_VPL_EVALUATE = f"""\
#!/bin/bash
# VPL deletes the teacher's files before it runs vpl_execution, so that script gets the variables and the marker too.
{{
echo '#!/bin/bash'
cat vpl_environment.sh 2>/dev/null
cat <<'END_OF_EXECUTION'

fault() {{ echo 'Comment :=>>{FAULT_MESSAGE}'; exit 0; }}
work=$(mktemp -d 2>/dev/null || mktemp -d "$PWD/.grade.XXXXXX") || fault
trap 'rm -rf "$work"' EXIT
unpack='import base64, io, sys, zipfile
zipfile.ZipFile(io.BytesIO(base64.b64decode(sys.stdin.read()))).extractall(sys.argv[1])'
{PYTHON} -c "$unpack" "$work" <<'END_OF_BUNDLE' || fault
@BUNDLE@END_OF_BUNDLE
{PYTHON} -B "$work" "$PWD" || fault
END_OF_EXECUTION
}} > vpl_execution
chmod +x vpl_execution
"""
_VPL_RUN = f"""\
#!/bin/bash
printf '%s\\n' '#!/bin/bash' 'echo "There is nothing to run. Save {ANSWERS_FILE} and press Evaluate."' > vpl_execution
chmod +x vpl_execution
"""


def package_for(system: str, dealt: ClassFolder, attempts: int | None) -> tuple[bytes, str]:
    """The zip, and what to do with it."""
    adjustments = adjustments_of(dealt)  # a faulty ruling must stop the export, and not each student's upload
    bundle = bundle_files(dealt, system)
    if system == "gradescope":
        scripts = {"setup.sh": _SETUP, "run_autograder": _RUN_AUTOGRADER.replace("@ATTEMPTS@", str(attempts or 0))}
        files = {f"bundle/{name}": content for name, content in bundle.items()}
        advice = [
            f"Make a programming assignment with {score_text(adjustments.max_score)} autograder points, and upload "
            f"this zip as its autograder. Students upload {ANSWERS_FILE}."
        ]
    else:
        encoded = encodebytes(zipped(bundle)).decode()
        scripts, files = {"vpl_evaluate.sh": _VPL_EVALUATE.replace("@BUNDLE@", encoded), "vpl_run.sh": _VPL_RUN}, {}
        advice = [
            f"Put the two scripts from this zip in the activity's execution files, and request {ANSWERS_FILE}.",
            "With `feedback: none` VPL only checks that answers can be read: download them for `grade mark`."
            if dealt.assignment.feedback == "none"
            else "Turn on Evaluate and Automatic grade in its execution options.",
        ]
    advice.append(_identity_warning(dealt))
    if adjustments.students:
        advice.append("The rulings under `students` in the adjustments apply only in `grade mark`.")
    files |= {name: script.encode() for name, script in scripts.items()}
    return zipped(files), " ".join(filter(None, advice))


def _identity_warning(dealt: ClassFolder) -> str:
    if not dealt.students:
        return "This class has no roster, so each student's id must be the email address that they log in with."
    without = sum(not student.email and "@" not in student.id for student in dealt.students)
    if not without:
        return ""
    return (
        f"The roster has no email address for {without:,} of {len(dealt.students):,} students. They are recognised "
        "only if one of their ids is the part of their address before the @, or their student id in Gradescope."
    )
