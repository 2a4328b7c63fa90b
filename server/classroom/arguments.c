/* Finding the lab, the student or the exercise that a lecturer's call names. */
#include "server/classroom/classroom.h"

static sb_status find_lab(sb_request *request, sb_lab **lab) {
    const sb_classroom *room = sb_classroom_of(request);
    const char *own = sb_seat_text(request->team, "lab");
    const char *name = sb_json_text(request->arguments, "lab");
    if (own && name && strcmp(own, name) != 0)
        return sb_fail(&request->error, SB_DENIED, "this link is for the lab `%s`", own);
    if (!room->labs.count)
        return sb_fail(&request->error, SB_NOT_FOUND, "no lab has started; see `sibyl lab start`");
    name = own ? own : name;
    if (!(*lab = name ? sb_lab_named(room, name) : sb_vec_last(&room->labs)))
        return sb_fail(&request->error, SB_NOT_FOUND, "there is no lab called `%s`", name);
    if (json_is_string(json_object_get(request->arguments, "lab")))
        json_object_del(request->arguments, "lab");
    return SB_OK;
}

sb_status sb_lab_unpack(sb_request *request, sb_lab **lab, const char *format, ...) {
    SB_TRY(find_lab(request, lab));
    va_list values;
    va_start(values, format);
    sb_status status = sb_call_vunpack(request, format, values);
    va_end(values);
    return status;
}

sb_status sb_lab_student(sb_request *request, sb_lab *lab, const char *name, sb_student *student) {
    *student = (sb_student){sb_classroom_of(request), lab};
    if (!name)
        return SB_OK;
    json_t *folded = sb_name_fold(name);
    student->team = sb_lab_namesake(lab, json_string_value(folded));
    json_decref(folded);
    if (!student->team)
        return sb_fail(&request->error, SB_NOT_FOUND, "`%s` has not joined `%s`", name, lab->name);
    return SB_OK;
}

sb_status sb_lab_exercise(sb_request *request, const sb_lab *lab, const char *name,
                          uint32_t *exercise) {
    if ((*exercise = sb_exercise_find(&lab->definition, name)) == SB_NONE)
        return sb_fail(&request->error, SB_NOT_FOUND, "`%s` has no exercise `%s`", lab->name, name);
    return SB_OK;
}
