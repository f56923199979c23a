#include "almanac/icalendar.h"

#include <algorithm>

#include "support.h"

#define CRLF "\r\n"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

namespace almanac {

using namespace detail;

namespace {

const std::size_t MAX_LINE_BYTES = 75;
const std::size_t MAX_CONTINUATION_BYTES = 3;
// Components are copied, written and destroyed recursively.
const std::size_t MAX_NESTING = 32;

struct Line {
    std::string text;
    std::size_t number;  // of its first piece in the file
};

bool isNameCharacter(char c) {
    return isLetter(c) || isDigit(c) || c == '-';
}

bool isControl(char c) {
    const unsigned char byte = static_cast<unsigned char>(c);
    return (byte < 0x20 && c != '\t') || byte == 0x7F;
}

bool isUtf8Continuation(char c) {
    return (static_cast<unsigned char>(c) & 0xC0) == 0x80;
}

std::string readName(Scanner& in) {
    std::string name;
    while (isNameCharacter(in.peek()))
        name += in.take();
    if (name.empty())
        in.fail("expected a name");
    return toUpper(name);
}

const std::string& checkedName(const std::string& name) {
    if (name.empty() || !std::all_of(name.begin(), name.end(), isNameCharacter))
        throw Error("\"" + name + "\" is not a valid name");
    return name;
}

std::string readParameterValue(Scanner& in) {
    std::string raw;
    if (in.accept('"')) {
        raw = in.upTo("\"");
        in.expect('"');
    } else {
        raw = in.upTo("\",;:");
    }

    std::string value;
    for (std::size_t i = 0; i < raw.size(); ++i) {
        const char escaped = raw[i] == '^' && i + 1 < raw.size() ? raw[i + 1] : '\0';
        switch (escaped) {
        case 'n': value += '\n'; ++i; break;
        case '\'': value += '"'; ++i; break;
        case '^': value += '^'; ++i; break;
        default: value += raw[i]; break;
        }
    }
    return value;
}

std::string writeParameterValue(const std::string& value) {
    std::string raw;
    bool needsQuotes = false;
    for (std::size_t i = 0; i < value.size(); ++i) {
        switch (value[i]) {
        case '\n': raw += "^n"; break;
        case '"': raw += "^'"; break;
        case '^': raw += "^^"; break;
        case ',':
        case ';':
        case ':':
            needsQuotes = true;
            raw += value[i];
            break;
        default: raw += value[i]; break;
        }
    }
    return needsQuotes ? '"' + raw + '"' : raw;
}

std::vector<Line> unfold(const std::string& text) {
    const std::size_t markLength = sizeof(BYTE_ORDER_MARK) - 1;
    const bool hasMark = text.compare(0, markLength, BYTE_ORDER_MARK) == 0;
    std::vector<std::string> pieces = split(text.substr(hasMark ? markLength : 0), '\n');

    std::vector<Line> lines;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        std::string& piece = pieces[i];
        if (!piece.empty() && piece[piece.size() - 1] == '\r')
            piece.erase(piece.size() - 1);
        if (piece.empty())
            continue;
        if ((piece[0] == ' ' || piece[0] == '\t') && !lines.empty())
            lines.back().text.append(piece, 1, std::string::npos);
        else
            lines.push_back(Line{piece, i + 1});
    }
    return lines;
}

// open[0] is a nameless holder for the outermost component, and the rest are those that await their END.
void placeProperty(const Property& property, std::vector<Component>& open) {
    if (!open[0].children.empty())
        throw ParseError("text after the last END");

    if (property.name == "BEGIN") {
        if (property.value.empty())
            throw ParseError("BEGIN lacks a name");
        if (open.size() > MAX_NESTING)
            throw ParseError("components are nested too deeply");
        open.push_back(Component(property.value));
    } else if (open.size() == 1) {
        throw ParseError("expected BEGIN");
    } else if (property.name == "END") {
        if (toUpper(property.value) != open.back().name)
            throw ParseError("expected END:" + open.back().name);
        open[open.size() - 2].children.push_back(open.back());
        open.pop_back();
    } else {
        open.back().properties.push_back(property);
    }
}

}  // namespace

std::string escapeText(const std::string& text) {
    std::string value;
    for (std::size_t i = 0; i < text.size(); ++i) {
        switch (text[i]) {
        case '\\':
        case ';':
        case ',':
            value += '\\';
            value += text[i];
            break;
        case '\r':
            // CR, LF and CRLF are each one line break.
            if (i + 1 == text.size() || text[i + 1] != '\n')
                value += "\\n";
            break;
        case '\n':
            value += "\\n";
            break;
        default:
            value += text[i];
            break;
        }
    }
    return value;
}

std::string unescapeText(const std::string& value) {
    std::string text;
    for (std::size_t i = 0; i < value.size(); ++i) {
        if (value[i] != '\\' || i + 1 == value.size()) {
            text += value[i];
            continue;
        }
        const char escaped = value[++i];
        if (escaped == 'n' || escaped == 'N') {
            text += '\n';
        } else {
            // Files in the wild hold bare backslashes, as in Windows paths. Keeping them loses nothing.
            if (escaped != '\\' && escaped != ';' && escaped != ',')
                text += '\\';
            text += escaped;
        }
    }
    return text;
}

std::vector<std::string> unescapeTextList(const std::string& value) {
    std::vector<std::string> items;
    std::size_t begin = 0;
    for (std::size_t i = 0; i < value.size(); ++i) {
        if (value[i] == '\\') {
            ++i;
        } else if (value[i] == ',') {
            items.push_back(unescapeText(value.substr(begin, i - begin)));
            begin = i + 1;
        }
    }
    if (!value.empty())
        items.push_back(unescapeText(value.substr(begin)));
    return items;
}

std::string foldLine(const std::string& line) {
    std::string folded;
    std::size_t begin = 0;
    std::size_t room = MAX_LINE_BYTES;
    while (line.size() - begin > room) {
        // Readers that decode before they unfold cannot cope with a break inside a character.
        std::size_t end = begin + room;
        for (std::size_t i = 0; i < MAX_CONTINUATION_BYTES && isUtf8Continuation(line[end]); ++i)
            --end;
        folded.append(line, begin, end - begin);
        folded += CRLF " ";
        begin = end;
        room = MAX_LINE_BYTES - 1;
    }
    return folded + line.substr(begin) + CRLF;
}

Property::Property(const std::string& propertyName, const std::string& rawValue)
    : name(toUpper(propertyName)), value(rawValue) {}

Property Property::parse(const std::string& unfoldedLine) {
    if (std::any_of(unfoldedLine.begin(), unfoldedLine.end(), isControl))
        throw ParseError("control character in a content line");

    Scanner in(unfoldedLine, "content line");
    Property property;
    property.name = readName(in);
    while (in.accept(';')) {
        Parameter parameter;
        parameter.name = readName(in);
        in.expect('=');
        do {
            parameter.values.push_back(readParameterValue(in));
        } while (in.accept(','));
        property.parameters.push_back(parameter);
    }
    in.expect(':');
    property.value = in.upTo("");
    return property;
}

std::string Property::parameter(const std::string& parameterName) const {
    const std::string wanted = toUpper(parameterName);
    for (std::vector<Parameter>::const_iterator it = parameters.begin(); it != parameters.end(); ++it) {
        if (it->name == wanted && !it->values.empty())
            return it->values.front();
    }
    return "";
}

void Property::setParameter(const std::string& parameterName, const std::string& parameterValue) {
    const std::string wanted = toUpper(parameterName);
    std::size_t i = 0;
    while (i < parameters.size() && parameters[i].name != wanted)
        ++i;
    if (i == parameters.size())
        parameters.push_back(Parameter{wanted, {}});
    parameters[i].values.assign(1, parameterValue);
}

std::string Property::toString() const {
    std::string line = checkedName(name);
    for (std::vector<Parameter>::const_iterator it = parameters.begin(); it != parameters.end(); ++it) {
        line += ';' + checkedName(it->name) + '=';
        for (std::size_t i = 0; i < it->values.size(); ++i) {
            if (i > 0)
                line += ',';
            line += writeParameterValue(it->values[i]);
        }
    }
    line += ':' + value;
    // A raw line break would let a value pose as further properties.
    if (std::any_of(line.begin(), line.end(), isControl))
        throw Error("control character in " + name);
    return line;
}

Component::Component(const std::string& componentName) : name(toUpper(componentName)) {}

Component Component::parse(const std::string& text) {
    const std::vector<Line> lines = unfold(text);
    std::vector<Component> open(1, Component(""));
    for (std::size_t i = 0; i < lines.size(); ++i) {
        try {
            placeProperty(Property::parse(lines[i].text), open);
        } catch (const ParseError& error) {
            throw ParseError("line " + std::to_string(lines[i].number) + ": " + error.what());
        }
    }
    if (open.size() > 1)
        throw ParseError("END:" + open.back().name + " is missing");
    if (open[0].children.empty())
        throw ParseError("the text holds no component");
    return open[0].children.front();
}

const Property* Component::find(const std::string& propertyName) const {
    const std::string wanted = toUpper(propertyName);
    for (std::size_t i = 0; i < properties.size(); ++i) {
        if (properties[i].name == wanted)
            return &properties[i];
    }
    return nullptr;
}

const Property& Component::require(const std::string& propertyName) const {
    const Property* property = find(propertyName);
    if (!property)
        throw ParseError(name + " lacks " + propertyName);
    return *property;
}

std::string Component::text(const std::string& propertyName) const {
    const Property* property = find(propertyName);
    return property ? unescapeText(property->value) : "";
}

void Component::add(const std::string& propertyName, const std::string& rawValue) {
    properties.push_back(Property(propertyName, rawValue));
}

std::string Component::toString() const {
    std::string output = foldLine("BEGIN:" + checkedName(name));
    for (std::size_t i = 0; i < properties.size(); ++i)
        output += foldLine(properties[i].toString());
    for (std::size_t i = 0; i < children.size(); ++i)
        output += children[i].toString();
    return output + foldLine("END:" + name);
}

}  // namespace almanac
