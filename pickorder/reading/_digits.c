/* scan() of digits.py in C, for speed alone. That file says what a regular line is. */

#define Py_LIMITED_API 0x030A0000
#include <Python.h>
#include <stdint.h>

typedef struct {
    uint64_t least, span;
    size_t digits;  /* of the largest value */
    int size;    /* of a value in `lanes`, as lane() has it; 0 for a cell that is passed over */
    char *lanes;
} Column;

/* One cell of a line that ends in LF. Returns its end, or NULL if it is irregular. */
static const char *read_cell(const char *at, char separator, const Column *column, Py_ssize_t row)
{
    if (!column->size) {
        int quoted = 0;
        for (; *at != separator && *at != '\n'; at++)
            quoted ^= *at == '"';
        return quoted ? NULL : at;
    }
    while (*at == ' ')
        at++;
    uint64_t value = 0; /* it can wrap around only in a number that is too long anyway */
    const char *first = at;
    for (unsigned digit; (digit = (unsigned char)*at - (unsigned)'0') < 10; at++)
        value = 10 * value + digit;
    if ((size_t)(at - first - 1) >= column->digits || value - column->least >= column->span)
        return NULL;
    if (column->size == 1)
        ((uint8_t *)column->lanes)[row] = (uint8_t)value;
    else if (column->size == 2)
        ((uint16_t *)column->lanes)[row] = (uint16_t)value;
    else
        ((uint32_t *)column->lanes)[row] = (uint32_t)value;
    while (*at == ' ' && separator != ' ')
        at++;
    return at;
}

/* Returns the start of the next line, or NULL if this one is irregular. */
static const char *read_line(
    const char *at, char separator, const Column *columns, Py_ssize_t width, Py_ssize_t row)
{
    for (Py_ssize_t index = 0; index < width; index++) {
        if (index && *at++ != separator)
            return NULL;
        if (!(at = read_cell(at, separator, &columns[index], row)))
            return NULL;
    }
    while (*at == ' ')
        at++;
    at += *at == '\r';
    return *at == '\n' ? at + 1 : NULL;
}

static long long bound(PyObject *allowed, const char *name)
{
    PyObject *number = PyObject_GetAttrString(allowed, name);
    long long value = number ? PyLong_AsLongLong(number) : -1;
    Py_XDECREF(number);
    if (!PyErr_Occurred() && (value < 0 || value > 1LL << 31))
        PyErr_SetString(PyExc_ValueError, "a range must lie within 0 and 2**31");
    return PyErr_Occurred() ? -1 : value;
}

/* Describes a column, and adds room for its values to `found`. Returns -1 on an error. */
static int prepare(Column *column, PyObject *allowed, Py_ssize_t rows, PyObject *found)
{
    if (allowed == Py_None)
        return 0;
    long long least = bound(allowed, "start"), stop = least < 0 ? -1 : bound(allowed, "stop");
    if (stop < 0)
        return -1;
    column->least = least;
    column->span = Py_MAX(stop - least, 0);
    column->size = stop <= 1 << 7 ? 1 : stop <= 1 << 15 ? 2 : 4;
    column->digits = 1;
    for (long long largest = stop - 1; largest > 9; largest /= 10)
        column->digits++;
    PyObject *lanes = PyByteArray_FromStringAndSize(NULL, 0);
    int failed = !lanes || PyByteArray_Resize(lanes, rows * column->size) < 0
        || PyList_Append(found, lanes) < 0;
    column->lanes = failed ? NULL : PyByteArray_AsString(lanes);
    Py_XDECREF(lanes);
    return -failed;
}

static PyObject *scan(PyObject *Py_UNUSED(module), PyObject *args)
{
    char *text, separator;
    Py_ssize_t length, start, most, rows = 0;
    PyObject *bytes, *ranges, *result = NULL;
    /* Not "y#": built with the headers of 3.13 or later, that fails on 3.10 to 3.12. */
    if (!PyArg_ParseTuple(args, "SnO!nc", &bytes, &start, &PyList_Type, &ranges, &most, &separator)
        || PyBytes_AsStringAndSize(bytes, &text, &length) < 0)
        return NULL;
    Py_ssize_t width = PyList_Size(ranges);
    if (start < 0 || start > length || most < 0 || !width || separator == '\n')
        return PyErr_Format(PyExc_ValueError, "an argument of scan() is out of its range");

    /* No loop above passes an LF, so with one at the end none needs to look for the end. */
    while (length > start && text[length - 1] != '\n')
        length--;
    /* Every cell takes a byte, so a false count cannot claim more memory than the text would. */
    most = Py_MIN(most, Py_MIN((length - start) / width + 1, PY_SSIZE_T_MAX / 4));

    PyObject *found = PyList_New(0);
    Column *columns = PyMem_Calloc(width, sizeof(Column));
    if (!found || !columns) {
        PyErr_NoMemory();
        goto done;
    }
    for (Py_ssize_t index = 0; index < width; index++) {
        PyObject *allowed = PyList_GetItem(ranges, index);
        if (!allowed || prepare(&columns[index], allowed, most, found) < 0)
            goto done;
    }
    const char *at = text + start, *next;
    for (; rows < most && at < text + length; rows++, at = next)
        if (!(next = read_line(at, separator, columns, width, rows)))
            break;
    for (Py_ssize_t index = 0, kept = 0; index < width; index++) {
        int size = columns[index].size;
        if (size && PyByteArray_Resize(PyList_GetItem(found, kept++), rows * size) < 0)
            goto done;
    }
    result = Py_BuildValue("On", found, (Py_ssize_t)(at - text));
done:
    PyMem_Free(columns);
    Py_XDECREF(found);
    return result;
}

static PyMethodDef methods[] = {{"scan", scan, METH_VARARGS, NULL}, {NULL, NULL, 0, NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_digits", .m_methods = methods};

PyMODINIT_FUNC PyInit__digits(void)
{
    return PyModuleDef_Init(&definition);
}
