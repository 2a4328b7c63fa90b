"""One class, as Moodle and Canvas export it. Two of its students are namesakes."""

MOODLE = '''\ufeff"First name","Last name","Email address",Groups
Ada,Lovelace,ada@example.org,"Monday, Blue"
Seán,O'Brien,sean@example.org,
Wei,Li,wei1@example.org,Monday
Wei,Li,wei2@example.org,Monday
'''

MOODLE_GRADES = '''"First name",Surname,"ID number",Institution,Department,"Email address",\
"Quiz: One (Real)","Course total (Real)","Last downloaded from this course"
Ada,Lovelace,001,,,ada@example.org,9.00,9.00,1790000000
Seán,O'Brien,002,,,sean@example.org,-,-,1790000000
Wei,Li,003,,,wei1@example.org,4.00,4.00,1790000000
Wei,Li,004,,,wei2@example.org,-,-,1790000000
'''

MOODLE_WORKSHEET = '''\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade"
"Participant 71","Ada Lovelace",ada@example.org,"Submitted for grading",,10.00
"Participant 72","Seán O'Brien",sean@example.org,"Submitted for grading",,10.00
"Participant 73","Wei Li",wei1@example.org,"No submission",,10.00
"Participant 74","Wei Li",wei2@example.org,"Submitted for grading",,10.00
'''

CANVAS = '''Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (900),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Lovelace, Ada",51,001,ada@example.org,Monday,9.00,90
"O'Brien, Seán",52,002,sean@example.org,Monday,,
"Li, Wei",53,003,wei1@example.org,Monday,4.00,40
"Li, Wei",54,004,wei2@example.org,Monday,,
"Student, Test",99,,5f0c2a,Monday,,
'''


def enrol(server, text=MOODLE):
    """Gives each student's own code, by what comes before the @ of her address."""
    (server.folder / "class.csv").write_text(text)
    return {each["address"].split("@")[0]: each["code"]
            for each in server.organiser.json("lab", "roster", "class.csv")}
